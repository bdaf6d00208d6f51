"""One thin module for each command. Each imports its workflow only when it is called."""
