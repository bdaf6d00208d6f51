"""Comparing outputs, and running checkers, validators and interactors through programs/."""
