"""From a statement's sentences to constraints that its samples meet."""
