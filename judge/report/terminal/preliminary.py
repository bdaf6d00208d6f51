"""A failure that is shown before it has been shrunk or measured."""

from collections.abc import Sequence
from itertools import groupby

from judge.report.messages import failure_words
from judge.report.terminal.failure import failure_lines, headline
from judge.report.terminal.layout import sections
from judge.report.terminal.lines import FAINT, Line, Prose, plain
from judge.results import Failure, Outcome

_SHRINKING = "A smaller input may follow. Ctrl-C keeps the best so far."
_MEASURING = "The details follow. Ctrl-C saves the input without them."


def preliminary_lines(outcome: Outcome, failure: Failure) -> list[Line]:
    if failure_words.is_over_limit(failure):
        origin = Prose(failure_words.origin(failure))
        return [*headline(outcome, failure), origin, Prose(_MEASURING, FAINT)]
    return [*failure_lines(outcome, replay=""), "", Prose(_SHRINKING, FAINT)]


def without_repeats(lines: Sequence[Line], shown: Sequence[Line]) -> list[Line]:
    """The headline of a failure's screen, and those of its sections that are not on show yet."""
    known = set(map(plain, _paragraphs(shown)))
    first, *others = _paragraphs(lines)
    return first + sections(*(each for each in others if plain(each) not in known))


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    """The runs of lines between empty ones, also where the empty line is part of an input."""
    return [list(run) for is_gap, run in groupby(lines, lambda line: line == "") if not is_gap]
