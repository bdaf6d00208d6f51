"""The shapes that one mention of a line may have, the likeliest first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from msgspec import Struct

from judge.describe.statement.layout.candidate import About
from judge.describe.statement.layout.mentions import Item, Mention
from judge.describe.statement.layout.names import NAME, Names, stem
from judge.describe.statement.phrases.book import Book
from judge.format.dotted.folding import Unfoldable, folded
from judge.format.dotted.outline import Field, Line, Run, fields
from judge.values import replace

_MOST_SPELT_OUT = 6  # "three integers" are three values, and "nine integers" an array


class Shaper(Struct, frozen=True):
    mention: Mention
    names: Names
    book: Book
    number: int  # of the mention
    rows: str  # how many lines there are; empty for one

    def named(self, items: list[Item]) -> Iterator[Line]:
        """For a line whose values have names. A name that is in no list may only explain."""
        yield from self._named(items)
        apart = [k for k, item in enumerate(items) if item.kind == "name" and not item.is_listed]
        for end in reversed(apart[1:]):
            yield from islice(self._named(items[:end]), 1)

    def _named(self, items: list[Item]) -> Iterator[Line]:
        line = self._with_dots(items) or self._without_dots(items)
        last, words = line[-1], self.mention.words
        if not isinstance(last, Field) or last.length:
            yield line
            if isinstance(last, Field):  # the last subscript may be a misprint
                for count in self.mention.counts()[-1:]:
                    yield (*line[:-1], replace(last, length=self.names.spelt(count)))
            return
        written = next(item for item in reversed(items) if item.kind == "name")
        element = r"_\{i,j\}" if self.rows else r"_\{i|^[A-Z]i$"
        is_many = "spaced" in self.mention.marks or self.book.has("sequence", written.words)
        is_array = bool(re.search(element, written.text)) or (
            len(line) == 1 and (is_many or self._is_measured_text(written.words))
        )
        arrays = [
            (*line[:-1], self._array(last.name, count, written.words))
            for count in self.names.likely_counts(self.book)
        ]
        yield from (*arrays, line) if is_array else (line, *arrays)
        yield (*line, self._single(words))
        if self._may_have_blanks():
            yield (*line[:-1], replace(last, has_blanks=True))

    def unnamed(self) -> Iterator[Line]:
        """For a line that is only described, as in "the width and the height"."""
        words, book = self.mention.words, self.book
        spelt = map(self.names.spelt, self.mention.counts())
        counts = [c for c in spelt if all(map(self._is_known, NAME.findall(c)))]
        long = next((count for count in counts if not _is_spelt_out(count)), "")
        pieces = [piece for piece in book.pattern("and").split(words) if book.has("word", piece)]
        abouts = [piece for piece in pieces for _ in range(1 + _is_pair(piece, book))] or [words]
        if counts and not long and len(abouts) != int(counts[-1]):
            abouts = [words] * max(int(counts[-1]), 1)
        singles = [self._single(about) for about in abouts[:_MOST_SPELT_OUT]]
        exact = tuple(singles)
        array = self.names.make_up(
            "STUVW" if book.has("text", words) else "ABCDEFG", self._about(words)
        )
        sizes = self.names.likely_counts(book)
        lengths = [*sizes, *(f"{size}-1" for size in sizes[:1])]
        guesses = [(self._array(array, length, words),) for length in lengths]
        counted = (singles[0], self._array(array, singles[0].name, words))
        unprinted = [c for c in self.mention.counts() if c in self.names.wanted and not self.rows]
        if unprinted and not counts and book.has("text", self.names.prose):
            name = self.names.make_up("STUVW", self._about(words))
            yield (Field(name, unprinted[0], glued=True),)
        if counts and "pairs" in self.mention.marks:
            yield (Run(counts[-1], (self._single(words), self._single(words))),)
        if long:
            # "N lines hold the N heights" has one on each line, and "each has N" has N.
            is_one_each = long == self.rows and not self.mention.is_about_each()
            yield from [exact[-1:]] * (is_one_each and not book.has("grid", words))
            yield (self._array(array, long, words),)
        elif self.rows and len(pieces) == 2 and book.has("size", pieces[0]) and not counts:
            yield counted
        elif not counts and self._is_unnamed_array(len(pieces)):
            yield from guesses[:1]
        yield exact
        singles += [self._single(words) for _ in range(_MOST_SPELT_OUT - len(singles))]
        # That a line has as many values as some size says is seldom a coincidence.
        few = 3 if self.rows else 2
        yield from (tuple(singles[:k]) for k in range(1, few + 1))
        yield from guesses[: len(sizes)]
        yield from (tuple(singles[:k]) for k in range(few + 1, len(singles) + 1))
        yield from (*guesses, counted)
        if self._may_have_blanks():
            yield (Field(self.names.make_up("STUVW", self._about(words)), has_blanks=True),)

    def _is_known(self, name: str) -> bool:
        return bool(self.names.declared(name) or (name == "i" and self.rows))

    def _may_have_blanks(self) -> bool:
        return self.book.has("blanks", self.names.prose)

    def _is_unnamed_array(self, pieces: int) -> bool:
        words = self.mention.words
        if self.rows:
            size = self._unused_size()
            has_width = size is not None and self.book.has("width", size.words)
            is_spaced = "spaced" in self.mention.marks and not _is_pair(words, self.book)
            return self.book.has("grid", words) or (pieces <= 1 and (has_width or is_spaced))
        if self.book.has("text", words):
            return self._is_measured_text(words)
        is_size = self.book.has("size", words) and "last" not in self.mention.marks
        return bool(self._unused_size()) and pieces <= 1 and not is_size

    def _unused_size(self) -> About | None:
        for name in self.names.likely_counts(self.book)[:1]:
            about = self.names.about[name]
            if name not in self.names.used and not self.book.has("case_count", about.words):
                return about
        return None

    def _is_measured_text(self, words: str) -> bool:
        """Whether this is the string whose length has just been given."""
        size = self._unused_size()
        return bool(size and self.book.has("text", words) and self.book.has("length", size.words))

    def _with_dots(self, items: list[Item]) -> Line | None:
        written = [item for item in items if item.kind != "count"]
        if any(item.kind == "dots" for item in items):
            with suppress(Unfoldable):
                line = folded(" ".join(item.text for item in written))[0]
                if isinstance(line, tuple):
                    return tuple(self._declared(part, written[0].words) for part in line)
        return None

    def _without_dots(self, items: list[Item]) -> Line:
        parts: list[Field] = []
        count: Item | None = None
        listed = sum(item.kind == "name" for item in items)
        is_counted = False  # a count covers the names listed right after it, and no others
        for item in items:
            if item.kind == "count":
                is_array = listed == 1 and item.text != "1" and any("_{i" in i.text for i in items)
                count = None if _is_spelt_out(item.text, listed) and not is_array else item
                is_counted = False
            elif item.kind == "name":
                count = None if is_counted and not item.is_listed else count
                name, base = stem(item.text), re.split(r"\W|[\d_]", item.text)[0]
                field = Field(name, count.text if count else "", family=base * (base != name))
                parts.append(self._field(field, item.words))
                is_counted = count is not None
        if count and not is_counted and self.book.has("counts_back", count.words):
            parts[-1] = self._array(parts[-1].name, count.text, "")  # "the heights h, N of them"
        elif count and not is_counted:
            name = self.names.make_up("ABCDEFG", self._about(self.mention.words))
            parts.append(self._array(name, count.text, ""))
        # Names that share a count take turns: "k, and then k pairs x, y".
        run = [*takewhile(lambda part: part.length == parts[-1].length, reversed(parts))][::-1]
        is_run = len(run) == len(parts) or "pairs" in self.mention.marks
        if len(run) > 1 and run[0].length and is_run:
            inside = tuple(replace(part, length="") for part in run)
            return (*parts[: -len(run)], Run(run[0].length, inside))
        return tuple(parts)

    def _declared(self, part: Field | Run | str, words: str) -> Field | Run | str:
        if isinstance(part, Run):
            inner = tuple(self._field(each, words) for each, _ in fields((part.fields,)))
            return Run(self.names.spelt(part.count), inner)
        return part if isinstance(part, str) else self._field(part, words)

    def _field(self, field: Field, words: str) -> Field:
        if (
            field.name in self.names.about and self.names.about[field.name].line != self.number
        ):  # two parts of the input use one name
            field = replace(field, name=f"{field.name}{self.number}", family=field.name)
            if not (self.rows or field.length):
                self.names.renamed[field.family] = field.name
        self.names.about[field.name] = self._about(words)
        is_glued = bool(field.length) and "glued" in self.mention.marks
        return replace(field, length=self.names.spelt(field.length), glued=is_glued)

    def _single(self, words: str) -> Field:
        book, names = self.book, self.names
        wanted = [name for name in names.wanted if not names.declared(name)]
        if book.has("text", words):
            return Field(names.make_up("STUVW", self._about(words)))
        if wanted and not self.rows:
            return self._field(Field(wanted[0]), words)
        letters = "NMK" if book.has("size", words) and not self.rows else "abcdefgh"
        return Field(
            names.make_up("T" if book.has("case_count", words) else letters, self._about(words))
        )

    def _array(self, name: str, count: str, words: str) -> Field:
        is_glued = "glued" in self.mention.marks or self._is_measured_text(words)
        return Field(name, self.names.spelt(count), is_glued)

    def _about(self, words: str) -> About:
        return About(words, self.mention.sentence.written, self.number)


def _is_pair(words: str, book: Book) -> bool:
    return book.has("pair", words) and not book.has("size", words)


def _is_spelt_out(count: str, listed: int = 0) -> bool:
    return count.isdecimal() and int(count[:9]) <= max(listed, _MOST_SPELT_OUT)
