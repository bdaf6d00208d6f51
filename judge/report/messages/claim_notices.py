"""Sentences about what a pass covered, and what it lacked."""

import re
from collections.abc import Callable, Mapping, Sequence

_GRAMMAR = re.compile(r"^grammar\(([^,]+), .*")  # its rules can fill several lines


def _tried(inputs: str, partly: bool) -> str:
    return f"{inputs} that the reference answered" if partly else inputs


def _few_inputs(inputs: int, start_up: float) -> str:
    why = f", as the reference needs {start_up:.1f} s for any input" if start_up else ""
    return f"only {inputs} inputs were tried{why}"


def _no_largest_input(dimensions: Mapping[str, int]) -> str:
    sizes = " and ".join(f"{name} = {size:,}" for name, size in [*dimensions.items()][:4])
    return f"no input of the largest size was tried{sizes and f' (the nearest had {sizes})'}"


def _rests_on_assumed(bounds: Sequence[str]) -> str:
    more = f" and {len(bounds) - 3} more" if len(bounds) > 3 else ""
    brief = (_GRAMMAR.sub(r"a pattern for \1", bound) for bound in bounds[:3])
    return f"it assumed {' and '.join(brief)}{more}"


SENTENCES: dict[str, str | Callable[..., str]] = {
    # How far the exhaustive stage got.
    "tried some of the smallest": "only some of the very smallest inputs",
    "tried every input": lambda partly: _tried("every legal input", partly),
    "tried every described input": "all that the constraints allow; others may be legal",
    "tried up to values": lambda values, partly: _tried(
        f"every input of up to {values} values", partly
    ),
    "tried up to size": lambda size, partly: (
        f"{_tried(f'every input up to size {size}', partly)} (values, plus steps from the simplest)"
    ),
    # What a pass lacked: clauses of the last line.
    "only fixed cases": "only samples and other fixed inputs were tried",
    "only slowest": "only the slowest inputs were tried",
    "only limits": "answers were not checked, only crashes and limits",
    "only each other": "answers were compared only with each other",
    "own output as answer": "with no reference, {name} was given each output as the answer too",
    "no large input": "no large input was tried",
    "large unanswered": "{missing} of {total} large inputs had no answer to compare with",
    "large cut short": "--time ran out before all of the large inputs were tried",
    "stored unanswered": lambda missing: (
        f"{missing} sample or saved input{'s' * (missing > 1)} had no answer to compare with"
    ),
    "small unanswered": "{share:.0%} of the small inputs had no answer to compare with",
    "reference's reach": lambda reach: (
        "the reference answered only up to "
        + " and ".join(f"{name} = {size:,}" for name, size in reach.items())
    ),
    "few inputs": _few_inputs,
    "stuck variable": "{name} was always {value}",
    "answers alike": "{share:.0%} of the answers were the same",
    "compared with itself": "it was compared with itself",
    "no largest input": _no_largest_input,
    "largest unknown": "no input is known to have been of the largest size",
    "inputs disputed": lambda inputs: (
        f"{inputs:,} input{'s were' if inputs > 1 else ' was'} left out, "
        "as the problem's own solutions fail there"
    ),
    "rests on assumed": _rests_on_assumed,
    "conditions unread": lambda number: (
        f"{number} condition{'s were' if number > 1 else ' was'} not understood"
    ),
}
