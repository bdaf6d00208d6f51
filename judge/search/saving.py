"""Keeping a reported failure in the workspace, for the next run to try first."""

from dataclasses import replace

from judge.problems.store import Store, save_case
from judge.results import Failure


def save(store: Store | None, failure: Failure) -> Failure:
    """The failure with the paths of its files. Raises OSError."""
    if store is None or failure.input_file is not None:
        return failure
    shrinking = failure.shrinking
    original = (shrinking.original, shrinking.original_answer) if shrinking else None
    saved = save_case(
        store, (failure.input, failure.answer), original if failure.is_guessed else None
    )
    if shrinking and shrinking.inferred and saved.original:
        shrinking = replace(shrinking, original_file=saved.original.input)
    return replace(failure, input_file=saved.input, shrinking=shrinking)
