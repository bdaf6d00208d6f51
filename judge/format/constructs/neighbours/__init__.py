"""Conditions on the elements next to each other, such as `A[i] != A[i+1]`."""
