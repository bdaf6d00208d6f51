"""A pool of job processes. It knows nothing of what their tasks do."""
