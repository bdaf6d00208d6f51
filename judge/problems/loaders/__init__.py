"""One reader for each way of storing a problem. Each gives a Problem."""
