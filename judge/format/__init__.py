"""The format language: what an input looks like, and all that follows from it. No processes."""
