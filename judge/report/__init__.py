"""Terminal, JSON, JUnit and HTML output: the only code that prints. It runs nothing."""
