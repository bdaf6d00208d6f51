"""Writing a format for a problem that has none. The result is ordinary format text."""
