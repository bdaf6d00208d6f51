"""Languages, sources, the build cache, and running what was built. It touches process/."""
