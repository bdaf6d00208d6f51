"""What inputs are built to satisfy, such as `sorted(A)`: one file each, listed in registry.py."""
