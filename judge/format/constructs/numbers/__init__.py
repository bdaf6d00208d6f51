"""Constructs that allow only some of the numbers in a range."""
