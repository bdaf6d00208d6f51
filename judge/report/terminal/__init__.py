"""What a person sees in the terminal. Only this folder may import rich."""
