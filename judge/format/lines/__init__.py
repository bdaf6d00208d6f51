"""How values stand on a line: what parts them, where each ends, and how it is spelt."""
