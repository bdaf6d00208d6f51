"""Pictures of a failing input from the problem's format: one module for each kind."""
