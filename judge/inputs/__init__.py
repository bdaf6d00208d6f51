"""The format language: parse, validate, generate, enumerate, shrink. No processes."""
