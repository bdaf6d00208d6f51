"""How a run is carried out."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    seed: int
    store: Path | None = None  # the problem's folder in .judge/; None keeps nothing
    stages: tuple[str, ...] = ()  # none named: all
    seconds: float | None = None  # the search budget
    cases: int | None = None
    cold: bool = False
    sanitize: bool = False
    store_keys: tuple[str, ...] = ()  # what the store belongs to; by default, its own name
    trusts_related: bool = True  # what other stores with these keys hold is legal for this run
    cross_check: bool = False  # afterwards, try each counterexample on every solution
