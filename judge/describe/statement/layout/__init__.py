"""From a statement's section on the input to the layouts that it may mean."""
