"""The passes for an input with a format. What removes most, and costs least, comes first."""

from functools import partial

from judge.shrink.reducer import Pass, Reducer, sweeping
from judge.shrink.structured import lowering, slices
from judge.shrink.structured.candidate import Structured
from judge.shrink.structured.edges import edge_chunks

# Level k works on one of 2**k parts. Down to eighths, every part is tried in the first pass.
_COARSE = 3
_REWIND = 8  # after a deletion, the larger parts before it may have become deletable


def _levels(reducer: Reducer[Structured]) -> range:
    return range(reducer.current.size.bit_length() + 2)


def _delete_at(reducer: Reducer[Structured], level: int, ends_only: bool) -> bool:
    cut = reducer.sweep(partial(slices.dependent_lines, level, ends_only))
    cut = reducer.sweep(partial(slices.slices, level, ends_only)) or cut
    return reducer.sweep(partial(edge_chunks, level, ends_only)) or cut


def _delete_coarsely(reducer: Reducer[Structured]) -> None:
    """Large parts anywhere, and small ones at the ends, which finds a size threshold quickly."""
    reducer.sweep(slices.whole_parts, rewind=_REWIND)
    level = 1
    while level in _levels(reducer) and not reducer.pass_is_over:
        if _delete_at(reducer, level, ends_only=level > _COARSE):
            level = max(1, level - 1)
        else:
            if level == 1:
                reducer.sweep(slices.unused_positions)
            level += 1


def _delete_finely(reducer: Reducer[Structured]) -> None:
    for level in _levels(reducer)[_COARSE + 1 :]:
        _delete_at(reducer, level, ends_only=False)


def _delete_together(reducer: Reducer[Structured]) -> None:
    for level in _levels(reducer)[1:]:
        reducer.sweep(partial(slices.slices_together, level), rewind=_REWIND)


def _clear(levels: slice, reducer: Reducer[Structured]) -> None:
    for level in _levels(reducer)[levels]:
        reducer.sweep(partial(lowering.cleared_chunks, level))


STRUCTURED_PASSES: list[Pass[Structured]] = [
    Pass(_delete_coarsely, 0.6),
    Pass(_delete_together, 0.15),
    Pass(partial(_clear, slice(_COARSE)), 0.15),
    Pass(_delete_finely, 0.3),
    sweeping(lowering.ranks, 0.05),
    sweeping(slices.merged_neighbours, 0.15),
    Pass(lowering.lower_families, 0.15),
    Pass(partial(_clear, slice(_COARSE, None)), 0.2),
    Pass(lowering.lower_equals, 0.15),
    Pass(lowering.lower_each, 0.4),
    sweeping(slices.pairs_of_positions, 0.15),
    sweeping(slices.other_kinds, 0.15),
    Pass(lowering.lower_pairs, 0.15),
    sweeping(lowering.moved_marks, 0.15),
    sweeping(lowering.swapped_labels, 0.05),
    sweeping(lowering.sorted_rows, 0.05),
]
