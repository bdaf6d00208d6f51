"""One number of an input that can be varied alone, so that a caller can bisect on it."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from msgspec import Struct

from judge.format.expressions import KIND, Data
from judge.format.spec import Format, Scope
from judge.format.validate import is_legal
from judge.format.variables import Var
from judge.values import replace

Path = tuple[str | int, ...]  # the keys and offsets that lead from the whole input to one value
_TRIES = 4  # the other values may leave a number no room to move


class Knob(Struct, frozen=True):
    """`low` and `high` are legal and differ. A number between them may still be illegal."""

    format: Format
    data: Data
    var: Var
    path: Path
    low: int
    high: int

    def at(self, number: int) -> Data | None:
        """The input with this number in place (a decimal is scaled up), or None if illegal."""
        changed: Data = _with(self.data, self.path, self.var.from_number(number))
        return changed if is_legal(self.format, changed) else None


def knobs(format: Format, data: Data, rng: Random) -> Knob | None:
    """A number to vary: mostly a scalar that is no dimension or index, else an element."""
    found = list(_candidates(format.top, data, (), rng))
    rng.shuffle(found)
    if rng.random() < 0.8:
        found.sort(key=lambda candidate: len(candidate[1]))
    for var, path, value in found[:_TRIES]:
        knob = _narrowed(Knob(format, data, var, path, *var.span), var.to_number(value))
        if knob.low < knob.high:
            return knob
    return None


def _candidates(
    scope: Scope, record: Data, path: Path, rng: Random
) -> Iterator[tuple[Var, Path, Any]]:
    for var in scope.vars.values():
        if not var.is_quantity or var.least == var.most:
            continue
        value, offsets = record[var.name], []
        while isinstance(value, list) and value:
            offsets.append(rng.randrange(len(value)))
            value = value[offsets[-1]]
        if not isinstance(value, list):
            yield var, (*path, var.name, *offsets), value
    for block in scope.blocks():
        if records := record[block.name]:
            k = rng.randrange(len(records))
            body = block.bodies[records[k][KIND]]
            yield from _candidates(body, records[k], (*path, block.name, k), rng)


def _narrowed(knob: Knob, current: int) -> Knob:
    def legal(number: int) -> bool:
        return knob.at(number) is not None

    low, high = (_furthest(legal, current, end) for end in (knob.low, knob.high))
    return replace(knob, low=low, high=high)


def _furthest(legal: Callable[[int], bool], good: int, end: int) -> int:
    if good == end or legal(end):
        return end
    # Stop halving after a while, since a number may have a million digits. Any legal end will do.
    for _ in range(64):
        if abs(end - good) == 1:
            break
        middle = (good + end) // 2
        good, end = (middle, end) if legal(middle) else (good, middle)
    return good


def _with(container: Any, path: Path, value: Any) -> Any:
    """A copy with one value replaced. Whatever is off the path is shared."""
    if not path:
        return value
    copy = container.copy()
    copy[path[0]] = _with(container[path[0]], path[1:], value)
    return copy
