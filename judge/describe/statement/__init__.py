"""Reading a statement: a page, Markdown or copied text in, `format` and `where` text out."""
