"""The words that people put around a description: those understood, and hints for the rest."""
