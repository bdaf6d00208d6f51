"""Constructs over the values of an array, a column or a string."""
