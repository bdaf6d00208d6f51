"""Narrowing a format to the inputs that are like the samples.

A condition that was left unread holds in every sample. So where all samples share something in
the variables that its words mention, an input that keeps that is likelier to be legal.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from judge.describe.amend import OldMistake, amend
from judge.describe.likeness.traits import Trait, string_shapes, traits, unassumed, well_attested
from judge.describe.unread import is_guessed_layout
from judge.format.errors import FormatError
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.format.text import is_readable, read

_MOST_TRAITS = 150  # each takes about 10 ms to try
_RECURRING = 5  # values
# "a is sorted" names a variable, and "a solution exists" does not.
_ARTICLE = re.compile(r"\b[aA] (?!(?:is|are|and|or|has|contains|consists|must|does|can)\b)(?=\w)")
_UNSEEN = re.compile(r"\[(?:image|formula)\]")
_BOUND_FROM_SAMPLES = re.compile(r"\w <= (?:min\(.*, )?-?[\d.]+\)?$")  # of a number, not a length
_ALPHABET = re.compile(r"\w+ in [\"']")


class Likeness(NamedTuple):
    format: Format
    # Each unread condition names a variable in which the samples share something, and no number
    # lacks its bound. If not, being like the samples is no reason to think that an input is legal.
    covers_doubts: bool
    loose: Format | None  # only the shapes of the strings are kept

    @property
    def formats(self) -> list[Format]:
        """The closest to the samples first."""
        return [self.format, self.loose] if self.loose else [self.format]


def likeness_to(
    samples: Sequence[str],
    format: Format,
    unread: Sequence[str],
    assumed: Sequence[str],
    fewest_values: int = 0,
) -> Likeness | None:
    """None if no sample has this format.

    What a variable's values share is put down to chance if the samples have under `fewest_values`.
    """
    if not (samples := [text for text in samples if is_readable(format, text)]):
        return None
    variables = [var for var in format.variables() if not var.hidden]
    names = [var.name for var in variables]
    mentions = [mentioned_names(words, names) for words in unread]
    # An assumed alphabet or length leaves open whatever else the string must be.
    strings = mentioned_names("\n".join(assumed), [var.name for var in variables if var.letters])
    chosen = strings.union(*(some or names for some in mentions))
    records = [read(format, text) for text in samples]
    shared, shown = traits(format, chosen, records), unassumed(format, assumed, records)
    if fewest_values:
        shared, shown = (well_attested(t, format, records, fewest_values) for t in (shared, shown))
    # Where even a bound is missing, so may be the conditions that stood beside it.
    unbounded = {name for name in names if re.search(rf"\b{name} <= ", "\n".join(assumed))} - chosen
    recurring = well_attested(traits(format, unbounded, records), format, records, _RECURRING)
    close, narrowed = _narrowed(format, shared, samples)
    close, _ = _narrowed(close, chain(shown, recurring), samples)
    loose, shaped = _narrowed(format, string_shapes(format, chosen, records), samples)
    covers = all(some & narrowed for some in mentions) and not _may_lack_anything(unread, assumed)
    return Likeness(close, covers, loose if shaped else None)


def _may_lack_anything(unread: Sequence[str], assumed: Sequence[str]) -> bool:
    """Whether a part of the statement was not seen, which may say anything of any variable."""
    is_hidden = any(_UNSEEN.search(each) or is_guessed_layout(each) for each in unread)
    return is_hidden or any(map(_BOUND_FROM_SAMPLES.search, assumed))


def _narrowed(
    format: Format, candidates: Iterable[Trait], samples: Sequence[str]
) -> tuple[Format, set[str]]:
    """The format with each trait that all samples have, and the variables that those are about."""
    narrowed: set[str] = set()
    for about, trait in islice(candidates, _MOST_TRAITS):
        if narrower := narrowed_by(format, trait, samples):
            format, narrowed = narrower, narrowed.union(about)
    return format, narrowed


def narrowed_by(format: Format, line: str, samples: Sequence[str]) -> Format | None:
    """The format with one more constraint. None if the language or a sample refuses that."""
    with suppress(FormatError, OldMistake):
        narrower = _with(format, line)
        if all(is_readable(narrower, text) for text in samples):
            return narrower
    return None


def _with(format: Format, trait: str) -> Format:
    if _ALPHABET.match(trait):  # a string has only one
        return amend(format.text, format.where, (), trait, parse_format).format
    return parse_format(format.text, f"{format.where}\n{trait}")


def mentioned_names(words: str, names: Sequence[str]) -> set[str]:
    """Also with a subscript, as in `a_i` or `ai`, or before a Korean particle."""
    words = _ARTICLE.sub("", words)
    return {n for n in names if re.search(rf"(?<![A-Za-z]){re.escape(n)}[ij]?(?![A-Za-z])", words)}
