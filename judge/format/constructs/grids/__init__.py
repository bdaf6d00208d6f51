"""Constructs over matrices and points in the plane."""
