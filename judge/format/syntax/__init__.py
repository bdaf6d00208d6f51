"""From the `format` and `where` texts to scopes, variables and rules."""
