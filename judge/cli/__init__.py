"""One thin Typer module per command."""
