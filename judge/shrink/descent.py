"""The order of the greedy passes: what removes most, and costs least, comes first."""

from collections.abc import Callable
from functools import partial

from judge.shrink import lowering, slices
from judge.shrink.edges import edge_chunks
from judge.shrink.search import Pass, Search

_COARSE = 3  # levels, down to eighths, at which every part is tried from the start


def descend(search: Search) -> None:
    """Simplify the current input until no pass can, or until too much work has gained nothing."""
    search.oracle.renew(search.current.size)
    while not search.oracle.given_up:
        before = search.current
        for share, step in _STEPS:
            search.oracle.begin_pass(share)
            step(search)
            if search.current.size < before.size and step is not _delete_coarsely:
                break  # deletions may work again, and they make everything else cheaper
        if search.current is before:
            return


def _levels(search: Search) -> range:
    return range(1, search.current.size.bit_length() + 2)


def _delete_at(search: Search, level: int, ends_only: bool) -> bool:
    cut = search.sweep(partial(slices.slices, level, ends_only))
    return search.sweep(partial(edge_chunks, level, ends_only)) or cut


def _delete_coarsely(search: Search) -> None:
    """Large parts anywhere, and small ones at the ends, which finds a size threshold quickly."""
    level = 1
    while level in _levels(search) and not search.oracle.pass_is_over:
        if _delete_at(search, level, ends_only=level > _COARSE):
            level = max(1, level - 1)
        else:
            if level == 1:
                search.sweep(slices.unused_positions)
            level += 1


def _delete_finely(search: Search) -> None:
    for level in _levels(search)[_COARSE:]:
        _delete_at(search, level, ends_only=False)


def _clear(levels: slice, search: Search) -> None:
    for level in range(_levels(search).stop)[levels]:
        search.sweep(partial(lowering.cleared_chunks, level))


def _sweeping(edits: Pass) -> Callable[[Search], object]:
    return lambda search: search.sweep(edits)


# Each with the share of the patience that it may use up alone.
_STEPS: tuple[tuple[float, Callable[[Search], object]], ...] = (
    (0.6, _delete_coarsely),
    (0.15, partial(_clear, slice(_COARSE))),
    (0.3, _delete_finely),
    (0.05, _sweeping(lowering.ranks)),
    (0.15, _sweeping(slices.merged_neighbours)),
    (0.15, lowering.lower_families),
    (0.2, partial(_clear, slice(_COARSE, None))),
    (0.15, lowering.lower_equals),
    (0.4, lowering.lower_each),
    (0.15, _sweeping(slices.pairs_of_positions)),
    (0.15, _sweeping(slices.other_kinds)),
    (0.15, lowering.lower_pairs),
    (0.15, _sweeping(lowering.moved_marks)),
    (0.05, _sweeping(lowering.swapped_labels)),
    (0.05, _sweeping(lowering.sorted_rows)),
)
