"""From a saved page, Markdown or copied text to the sections of a statement."""
