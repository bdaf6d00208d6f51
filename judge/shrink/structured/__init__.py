"""Shrinking an input that has a format. It edits values through `judge.format`, never text."""
