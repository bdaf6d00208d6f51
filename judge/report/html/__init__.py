"""Self-contained pages: no scripts and nothing fetched. May not import terminal/."""
