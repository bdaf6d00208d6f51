"""The tasks of `judge export`."""
