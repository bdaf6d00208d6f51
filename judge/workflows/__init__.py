"""One page for each command. They only compose the parts below, and return results unprinted."""
