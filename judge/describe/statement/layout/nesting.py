"""Prose tells its lines one after another. This finds which of them repeat together."""

from collections.abc import Collection, Iterator, Sequence

from judge.describe.statement.layout.names import NAME
from judge.format.dotted.outline import Outline, Repeat, counts, fields
from judge.values import replace


def arrangements(
    parts: Sequence[Outline], starts: Sequence[int], sizes: Collection[str]
) -> Iterator[Outline]:
    """The likeliest first. `starts` are the parts that are called a "first line" once more.

    Such a part may start a group that one of the earlier `sizes` counts.
    """
    yield from _scoped(sum(parts, ()))
    for start in starts:
        before = sum(parts[:start], ())
        free = [each.name for each, _ in fields(before) if each.name in sizes]
        free.sort(key=lambda name: name in counts(before))
        for end in range(len(parts), start, -1):
            group, after = sum(parts[start:end], ()), sum(parts[end:], ())
            for body in _scoped(group) if group else ():
                yield from ((*before, Repeat(size, (body,)), *after) for size in free)


def _scoped(outline: Outline) -> Iterator[Outline]:
    """What a repeated value counts is repeated with it: on its own line, or else below it."""
    for at, item in enumerate(outline[:-1]):
        if not isinstance(item, Repeat) or len(item.bodies) > 1:
            continue
        body, following = item.bodies[0], outline[at + 1]
        own = {each.name for each, _ in fields(body)}
        if own.isdisjoint(NAME.findall(" ".join(counts((following,))))):
            continue
        bodies = [(*body, following)]
        if isinstance(body[-1], tuple) and isinstance(following, tuple):
            bodies.insert(0, (*body[:-1], (*body[-1], *following)))
        for longer in bodies:
            yield from _scoped((*outline[:at], replace(item, bodies=(longer,)), *outline[at + 2 :]))
        return
    yield outline
