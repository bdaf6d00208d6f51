"""Assembling one Problem from folders (ours and other tools') and flags. It runs no solution."""
