"""Sentences about how a problem and its solutions were read."""

from collections.abc import Callable

SENTENCES: dict[str, str | Callable[..., str]] = {}
