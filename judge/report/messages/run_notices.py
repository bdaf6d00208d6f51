"""Sentences about a run: its notes, its warnings and what a pass lacked."""

from collections.abc import Callable

SENTENCES: dict[str, str | Callable[..., str]] = {"about a solution": "{name}: {note}"}
