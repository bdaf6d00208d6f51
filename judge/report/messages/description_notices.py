"""Sentences about a description: what it leaves open, and what an inferred one may have missed."""

from collections.abc import Callable, Sequence

from judge.report.messages.words import some


def _unaware_of_where(names: Sequence[str]) -> str:
    subject = "it does" if len(names) == 1 else "they do"
    return f"left out, as {subject} not know of --where: {some(names, 3)}"


def _rests_on_assumed(bounds: Sequence[str]) -> str:
    more = f" and {len(bounds) - 3} more" if len(bounds) > 3 else ""
    return f"it assumed {' and '.join(bounds[:3])}{more}"


SENTENCES: dict[str, str | Callable[..., str]] = {
    # At the start of a run.
    "unread condition": "unread, so inputs may break it: {condition}",
    "assumed bound": "{bound} is assumed: the statement does not give it",
    "no layout": "the input's layout cannot be told from the statement: {why}",
    "unaware of where": _unaware_of_where,
    # What a pass lacked: clauses of the last line.
    "rests on assumed": _rests_on_assumed,
    "conditions unread": lambda number: (
        f"{number} condition{'s were' if number > 1 else ' was'} left unread"
    ),
    # For the commands that judge nothing.
    "needs checker": 'judging needs a --checker, as several outputs may be right: "{sentence}"',
    "needs interactor": "judging needs an --interactor, as the problem is interactive",
    "paste": "paste the {what}, then press {key} on a line of its own",
    # The doubts about a format that was inferred from a generator's inputs.
    "only what was seen": (
        "The constraints are only what {inputs} inputs of {names} have in common: "
        "compare them with the statement."
    ),
    "seems prime": "{name} seems to be prime.",
    "seems bordered": "{name} seems to have one value all round its border.",
    "seems nested": "{name} seems to be balanced, as brackets are.",
    "seems a palindrome": "{name} seems to be a palindrome.",
    "seems parents": "{name} seems to list the parents of a tree.",
    "seems to follow": "{name} seems to depend on {source}.",
    "queries seem to depend": "One kind of query seems to depend on another, as pop does on push.",
}
