"""What other programs read: JSON, JUnit XML, CSV and Markdown."""
