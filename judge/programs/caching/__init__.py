"""Keeping builds: their entries, what they depend on, precompiled headers, and making room."""
