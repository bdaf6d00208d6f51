"""How statements say things, as one data file for each human language, and the search for it."""
