"""Layouts as statements show them, such as `A_1 A_2 ... A_N`, rewritten as format text."""
