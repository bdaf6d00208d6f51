"""Comparing outputs, and adapters for external checkers, validators and interactors."""
