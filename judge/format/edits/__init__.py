"""Changing an input's values so that it stays legal. Shrinking and boundary cases use these."""
