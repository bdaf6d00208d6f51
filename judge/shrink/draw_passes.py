"""Passes that lower and delete the random draws of a Python generator."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from judge.shrink.draws import Draws, Output, by_site
from judge.shrink.reducer import Pass, Reducer

_REROLLS, _BATCH_DRAWS = 400, 4000
_MOST_COUNTS = 12  # of the first draws are tried for whether they decide a length


def _delete(reducer: Reducer[Output]) -> None:
    while _attempt(reducer, _deletions(reducer.current.draws, _counts(reducer.current))):
        pass


def _lower_sites(reducer: Reducer[Output]) -> None:
    for site in by_site(reducer.current.draws):
        while _attempt(reducer, _site_lowerings(reducer.current.draws, site)):
            pass


def _lower_each(reducer: Reducer[Output]) -> None:
    for at in range(len(reducer.current.draws)):
        while _attempt(reducer, _lowerings(reducer.current.draws, at)):
            pass


def _reroll(reducer: Reducer[Output]) -> None:
    """Shorter inputs with all else drawn anew: a way out where no single step fails."""
    draws, rng = reducer.current.draws, reducer.current.generator.rng

    def shorter() -> Draws:
        lowered = rng.choice(counts)
        values = {at: rng.randint(0, draws[at].value) for at in counts}
        values = {at: rng.choice((n, draws[at].value)) for at, n in values.items()}
        values[lowered] = min(values[lowered], draws[lowered].value - 1)
        return [draws[at]._replace(value=value) for at, value in values.items()]

    if counts := _counts(reducer.current):
        _attempt(reducer, (shorter() for _ in range(_REROLLS)))


DRAW_PASSES = [Pass(_delete, 1), Pass(_lower_sites, 1), Pass(_lower_each, 1), Pass(_reroll, 1)]


def _attempt(reducer: Reducer[Output], proposals: Iterable[Draws]) -> bool:
    """Move to the first that gives a simpler failure. One process prints a batch of them."""
    current, waiting, width = reducer.current, iter(proposals), 12
    while not reducer.pass_is_over and (batch := list(islice(waiting, width))):
        reducer.budget.spend_on_building(len(batch), current.cost)
        if reducer.attempt(current.generator.legal_outputs(batch), width=width) is not None:
            return True
        width = min(2 * width, max(1, _BATCH_DRAWS // (len(current.draws) + 50)))
    return False


def _counts(current: Output) -> list[int]:
    """The draws that make the input shorter when they are lowered."""
    draws = current.draws
    early = sorted(at for places in by_site(draws).values() for at in places[:3] if draws[at].value)
    outputs = current.generator.outputs([_with(draws, at, 0) for at in early[:_MOST_COUNTS]])
    return [
        at
        for at, output in zip(early, outputs, strict=False)
        if output and (len(output.draws) < len(draws) or output.size < current.size)
    ]


def _with(draws: Draws, at: int, value: int) -> Draws:
    return [*draws[:at], draws[at]._replace(value=value), *draws[at + 1 :]]


def _lowerings(draws: Draws, at: int) -> Iterator[Draws]:
    value = draws[at].value if at < len(draws) else 0  # an earlier step may have removed it
    values = [0, 1, 2, 3, *(value - (value >> shift) for shift in range(1, 7)), value - 1]
    return (_with(draws, at, lower) for lower in dict.fromkeys(values) if 0 <= lower < value)


def _site_lowerings(draws: Draws, site: str) -> Iterator[Draws]:
    """All of one site's values at once: to 0, to their ranks, by half, or by the least."""
    values = sorted({draw.value for draw in draws if draw.site == site})
    ranks = {value: rank for rank, value in enumerate(values)}
    changes: list[Callable[[int], int]] = [
        *(lambda _: 0, ranks.__getitem__),
        *(lambda value: value // 2, lambda value: value - values[0]),
    ]
    for change in changes if any(values) else ():
        yield [d._replace(value=change(d.value)) if d.site == site else d for d in draws]


def _deletions(draws: Draws, counts: list[int]) -> Iterator[Draws]:
    """Lower a count by k, and take out the draws of k turns of some loop. Large k comes first."""
    loops = [places for places in by_site(draws).values() if len(places) > 1]
    for shift in range(max((draws[at].value for at in counts), default=0).bit_length()):
        for at in counts:
            if not (turns := draws[at].value >> shift):
                continue
            lowered = _with(draws, at, draws[at].value - turns)
            yield lowered
            later = [[k for k in places if k > at] for places in loops]
            for first in range(0, max(map(len, later), default=0), turns):
                last = first + turns
                spans = [range(p[first], p[last]) for p in later if last < len(p)]
                together = [k for places in later for k in places[first:last]]
                for gone in dict.fromkeys(map(frozenset, (together, *spans))):
                    yield [draw for k, draw in enumerate(lowered) if k not in gone]
