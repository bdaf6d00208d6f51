"""Sentences about constraints that may not say what was meant."""

from collections.abc import Callable

SENTENCES: dict[str, str | Callable[..., str]] = {}
