"""The layouts that a problem's few samples may have, when nothing else tells which."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from judge.describe.cursor import Cursor, Mismatch, opener
from judge.describe.examples.layouts import find_layouts
from judge.describe.names import names_in
from judge.format.dotted.outline import (
    Field,
    Outline,
    Repeat,
    counts,
    edited,
    fields,
    lines,
    repeats,
)
from judge.values import replace

_MOST_TRIED = 200
_MOST_LINES = 5  # more unrelated lines than that are a repetition that was not recognised
_MOST_FIELDS = 12


def sample_shapes(samples: Sequence[str]) -> list[tuple[float, Outline]]:
    """Each with its cost, the cheapest first: a simple layout fits by chance less often."""
    found = []
    for outline, _ in islice(find_layouts([*map(_words, samples)], are_few=True), _MOST_TRIED):
        notes = _notes(outline, samples)
        if notes and _is_plausible(outline, notes, len(samples)):
            found.append((_cost(outline, notes), with_string_lengths(outline, samples)))
    return sorted(found, key=lambda each: each[0])


def with_string_lengths(outline: Outline, samples: Sequence[str]) -> Outline:
    """A string that is always as long as an earlier value says becomes an array of letters."""
    notes = _notes(outline, samples)
    alone = {line[0] for line, _ in lines(outline) if len(line) == 1}
    used = names_in(" ".join(counts(outline)))

    def measured(each: Field) -> Field:
        if not notes or each.length or each not in alone or each.name in used:
            return each
        words = notes.words[each.name]
        are_numbers = all(re.fullmatch(r"-?[1-9]\d*|0|-?\d+\.\d+", word) for word in words)
        is_telling = max(map(len, words), default=0) > (2 if are_numbers else 1)
        if not (is_telling and (sizes := notes.lengths[each.name])):
            return each
        return replace(each, length=min(sizes, key=used.__contains__), glued=True)

    return edited(outline, measured)


def _words(sample: str) -> list[list[str]]:
    return [words for line in sample.split("\n") if (words := line.split())]


@dataclass
class _Notes:
    words: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    lengths: dict[str, list[str]] = field(default_factory=dict)  # the values that give a field's
    rounds: dict[Repeat, list[int]] = field(default_factory=lambda: defaultdict(list))  # by kind


@dataclass
class _NotingCursor(Cursor):
    notes: _Notes = field(default_factory=_Notes)

    def _table(self, table: Repeat, columns: list[Field]) -> None:
        self._repeat(table)

    def _repeat(self, repeat: Repeat) -> None:
        super()._repeat(repeat)
        self.notes.rounds[repeat] += [kind for kind, _ in self.record[repeat]]

    def _take(self, field: Field, length: int, words: list[str]) -> list[str]:
        taken = super()._take(field, length, words)
        self.notes.words[field.name] += taken
        names = self.notes.lengths.get(field.name, [n for n in self.record if isinstance(n, str)])
        size = str(len("".join(taken)))
        self.notes.lengths[field.name] = [n for n in names if n and self.record.get(n) == size]
        return taken


def _notes(outline: Outline, samples: Sequence[str]) -> _Notes | None:
    notes = _Notes()
    with suppress(Mismatch):
        for sample in samples:
            cursor = _NotingCursor(_words(sample), notes=notes)
            for item in outline:
                cursor.read(item)
        return notes
    return None


def _is_plausible(outline: Outline, notes: _Notes, samples: int) -> bool:
    """Any text can be cut into some layout, so one must show that it is more than that."""
    has_kinds = [each for each in repeats(outline) if len(each.bodies) > 1]
    plain = [line for line, within in lines(outline) if not opener((line,))]
    is_small = len(plain) <= _MOST_LINES and len([*fields(tuple(plain))]) <= _MOST_FIELDS
    is_long = all(len(notes.rounds[each]) > 2 * samples for each in repeats(outline) if each.until)
    is_one_type = all(
        len({word.lstrip("-")[:1].isdigit() for word in words}) < 2
        for name, words in notes.words.items()
        if sum(map(len, words)) < 2 * len(words) or name in _in_rows(outline)
    )
    is_small &= sum(_doubts(outline, notes)) < 3.5
    return is_small and is_long and is_one_type and all(_has_kinds(r, notes) for r in has_kinds)


def _in_rows(outline: Outline) -> set[str]:
    """The fields that share a line with others, as the rows of a grid do not."""
    shared = (line for line, _ in lines(outline) if len(line) > 1)
    return {each.name for each, _ in fields(tuple(shared))}


def _has_kinds(repeat: Repeat, notes: _Notes) -> bool:
    """Whether its lines start with words, or with small numbers that recur, as queries do."""
    openers = [opener(body) or "" for body in repeat.bodies]
    if not any(word.lstrip("-").isdecimal() for word in openers):
        return True
    are_small = all(word.isdecimal() and int(word) <= len(openers) + 1 for word in openers)
    are_counts = openers == [str(len([*fields(body)])) for body in repeat.bodies]
    return (
        are_small
        and not (are_counts and len(openers) > 2)
        and len(notes.rounds[repeat]) > len(openers)
    )


def _cost(outline: Outline, notes: _Notes) -> float:
    cost = 1.5 * len([*fields(outline)]) + len([*lines(outline)])
    return cost + 1.5 * sum(_doubts(outline, notes))


def _doubts(outline: Outline, notes: _Notes) -> Iterator[float]:
    lengths = [each.length for each, _ in fields(outline) if each.length]
    for count in (*lengths, *(each.count for each in repeats(outline))):
        names = names_in(count)
        yield 0 if count in names else 1 if count.endswith("-1") else 2
        if all({*notes.words[name]} <= {"0", "1", "2" * count.endswith("-1")} for name in names):
            yield 2.5  # nothing shows that it counts anything
    counted = [each.count for each in repeats(outline)]
    yield (len(counted) - len({*counted})) / 4
