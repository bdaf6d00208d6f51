"""Constructs over edge lists and trees."""
