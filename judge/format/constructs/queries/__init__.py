"""Constructs over repeated lines of several kinds."""
