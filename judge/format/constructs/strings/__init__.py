"""Constructs over the structure of a string."""
