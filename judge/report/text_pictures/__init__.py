"""Pictures as text, for the terminal and the JSON. It imports no rich, which JSON does without."""
