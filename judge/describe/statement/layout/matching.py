"""Holding a layout against the samples, which also show where it has blanks and blank lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.describe.cursor import Cursor, Lines, Mismatch
from judge.describe.names import names_in
from judge.format.dotted.outline import Field, Line, Outline, Repeat, counts, edited
from judge.values import replace

Seen = dict[str, list[str]]  # the words that the samples have for each field
_Place = tuple[int, int]  # a sample and a line of it
_Starts = dict[Line | Repeat, list[_Place | None]]  # each time, the blank line before it, or None


def matched(outline: Outline, samples: Sequence[str]) -> tuple[Outline, Seen] | None:
    """With each array glued or spaced as the samples have it. None if a sample does not fit."""
    seen: Seen = defaultdict(list)
    glued: dict[str, bool] = {}
    starts: _Starts = defaultdict(list)
    for number, sample in enumerate(samples):
        if (cursor := _read(outline, sample)) is None:
            return None
        for name, words in cursor.seen.items():
            seen[name] += words
        for item, at in cursor.starts:
            starts[item].append((number, at) if at in cursor.after_blank else None)
        if any(glued.setdefault(name, is_glued) != is_glued for name, is_glued in cursor.glued):
            return None

    def as_seen(field: Field) -> Field:
        return replace(field, glued=glued.get(field.name, field.glued))

    return edited(tuple(_with_blank_lines(outline, starts, set())), as_seen), dict(seen)


def count_positions(outline: Outline, sample: str) -> set[int]:
    """Which words of the sample give a length or a count, by their numbers in it."""
    cursor = _read(outline, sample)
    counted = names_in(" ".join(counts(outline)))
    return {at for name, at in cursor.positions.items() if name in counted} if cursor else set()


def first_misfit(outline: Outline, samples: Sequence[str]) -> tuple[int, int] | None:
    """The first sample that does not fit, and its line, both from 1. It may be past the last."""
    for number, sample in enumerate(samples, 1):
        if _read(outline, sample) is None:
            return number, _stop_in(outline, sample)[0] + 1
    return None


def lines_taken(outline: Outline, text: str) -> int:
    """How many lines an input has that begins the text. 0 if none does."""
    stop, is_whole = _stop_in(outline, text)
    return stop if is_whole else 0


def _stop_in(outline: Outline, text: str) -> tuple[int, bool]:
    """The index of the first line that is not read, and whether the layout was read to its end."""
    lines = [line.split() for line in text.rstrip().split("\n")]
    cursor, is_whole = SampleCursor(lines, skips_blanks=True), False
    with suppress(Mismatch):
        for item in outline:
            cursor.read(item)
        is_whole = True
    indexes = [at for at, line in enumerate(lines) if line]
    return [*indexes, len(lines)][min(cursor.at, len(indexes))], is_whole


def _with_blank_lines(
    outline: Outline, starts: _Starts, taken: set[_Place]
) -> Iterator[Line | Repeat]:
    """One before each item that always has one. `taken` are those that are accounted for."""

    def take(places: Sequence[_Place | None]) -> bool:
        free = {place for place in places if place and place not in taken}
        if has_one := bool(free) and len(free) == len(places):
            taken.update(free)
        return has_one

    for item in outline:
        is_parted = False
        if isinstance(item, Repeat) and len(item.bodies) == 1 and item.bodies[0]:
            inside = starts[item.bodies[0][0]]
            later = [*(Counter(inside) - Counter(starts[item])).elements()]
            # The same blank line may come before a repetition, or before each of its bodies.
            # The latter is likelier, even where no sample has a second body to show it.
            if not (inside and all(inside) and taken.isdisjoint(inside)):
                yield from [()] * take(starts[item])
                is_parted = take(later)
            body = tuple(_with_blank_lines(item.bodies[0], starts, taken))
            yield replace(item, bodies=(body,), is_parted=is_parted)
        else:
            yield from [()] * take(starts[item])
            yield item


def _read(outline: Outline, sample: str) -> "SampleCursor | None":
    lines = [line.split() for line in sample.rstrip().split("\n")]
    # An empty array has an empty line, or none at all.
    for skips_blanks in (False, True)[: 1 + ([] in lines)]:
        cursor = SampleCursor(lines, skips_blanks)
        with suppress(Mismatch):
            for item in outline:
                cursor.read(item)
            if cursor.has_ended:
                return cursor
    return None


class SampleCursor(Cursor):
    """It also takes an array that is written as one word, and notes the words of each field."""

    def __init__(self, lines: Lines, skips_blanks: bool) -> None:
        kept = [at for at, line in enumerate(lines) if line or not skips_blanks]
        super().__init__([lines[at] for at in kept])
        self.after_blank = {k for k in range(1, len(kept)) if kept[k] > kept[k - 1] + 1}
        self.starts: list[tuple[Line | Repeat, int]] = []
        self.seen: Seen = defaultdict(list)
        self.glued: set[tuple[str, bool]] = set()
        self.positions: dict[str, int] = {}  # how many words come before each field's first

    def read(self, item: Line | Repeat) -> None:
        self.starts.append((item, self.at))
        super().read(item)

    def _table(self, table: Repeat, columns: list[Field]) -> None:
        self._repeat(table)  # line by line, as a row may be one word

    def _take(self, field: Field, length: int, words: list[str]) -> list[str]:
        if field.name not in self.positions:
            self.positions[field.name] = sum(map(len, self.lines[: self.at + 1])) - len(words)
        if field.has_blanks and words:
            words[:] = [" ".join(reversed(words))]
        if length > 1:
            self.glued.add((field.name, len(words) < length))
        is_glued = length > len(words) > 0 and len(words[-1]) == length
        taken = [*words.pop()] if is_glued else super()._take(field, length, words)
        self.seen[field.name] += taken
        return taken
