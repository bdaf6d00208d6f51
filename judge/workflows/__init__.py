"""Stress, test, shrink and bench: they return results and emit progress events."""
