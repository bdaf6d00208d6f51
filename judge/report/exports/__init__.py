"""JSON, JUnit XML, CSV and Markdown. Only JUnit may import terminal/, for the failure screen."""
