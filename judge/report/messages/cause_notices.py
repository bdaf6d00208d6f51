"""Sentences about why a solution fails."""

from collections.abc import Callable

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _passes(name: str, power: int, is_below: bool) -> str:
    bound = "2" + str(power).translate(_SUPERSCRIPTS)
    return f"{name} is below -{bound}" if is_below else f"{name} reaches {bound}"


SENTENCES: dict[str, str | Callable[..., str]] = {
    # Each of these follows "it fails only when".
    "fact: compares": "{left} {sign} {right}",
    "fact: passes": _passes,
    "fact: parity": lambda name, is_odd: f"{name} is {'odd' if is_odd else 'even'}",
    "fact: multiple": "{large} is a multiple of {small}",
    "fact: repeats": "{name} has a repeated value",
    "fact: no repeats": "{name} has no repeated value",
    "fact: all equal": "the values of {name} are all equal",
    "fact: sorted": "{name} is in ascending order",
    "fact: unsorted": "{name} is not in ascending order",
    "fact: somewhere": "{fact} in at least one `{among}` of the input",
    # Why --why suggests no edit.
    "why: no edit agrees": "--why found no small edit that makes it agree with the reference.",
    "why: out of time": (
        "--why ran out of time after {tried:,} of {total:,} small edits, and none made it agree "
        "with the reference. A longer --time, such as --time 60, lets it try more."
    ),
    "why: no search": "No edit can be tested without a reference and a way to make inputs.",
    "why: no answer": "--why tries no edit, as it has no right answer to compare an edit's with.",
    "why: other language": "--why edits Python, C, C++, Java and JavaScript, but not {language}.",
    "why: over a limit": "--why tries no edit, as this input is too large to run many times.",
    "why: not confined": (
        "--why tries no edit: this system cannot keep a program away from your files, and an "
        "edit could make {place} change your files."
    ),
    "why: not deterministic": "--why tries no edit, as the output changes from run to run.",
    # Why a self-check was not made. Each follows "not wider integers, as".
    "twin does not build": "that build failed",
    "relies on widths": "it relies on their width",
    "uses chance": "it uses chance or the clock",
    "fails a sample": "that changes its output on a sample",
    "no test cases": "the input has none",
    "is trusted": "it came with the problem",
}
