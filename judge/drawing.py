"""What a problem's `draw.py` returns. The terminal and the HTML page each render these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# What a cell means, which decides its colour.
Role = Literal["empty", "wall", "start", "goal", "route", "special"]


@dataclass(frozen=True)
class Cell:
    text: str  # one or two characters, which must make sense without colour
    role: Role = "empty"


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[Cell]]
    legend: Sequence[tuple[Cell, str]] = ()


@dataclass(frozen=True)
class Graph:
    """Edges are (from, to, label). Each route is a caption with the vertices that it visits."""

    edges: Sequence[tuple[int, int, str]]
    directed: bool = False
    routes: Mapping[str, Sequence[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


Picture = Grid | Graph | Table | str
