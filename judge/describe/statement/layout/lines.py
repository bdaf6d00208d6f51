"""The shapes that one mention of a line may have, the likeliest first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from judge.describe.statement.layout.candidate import About
from judge.describe.statement.layout.mentions import Item, Mention
from judge.describe.statement.phrases.book import Book
from judge.format.dotted.folding import Unfoldable, folded
from judge.format.dotted.outline import Field, Line, Run

_MOST_SPELT_OUT = 6  # "three integers" are three values, and "nine integers" an array
_MOST_UNNAMED = 5


@dataclass
class Names:
    """What has been declared so far, and what is still free."""

    in_text: set[str]  # every name that the statement uses
    wanted: list[str]  # those that it uses as counts
    about: dict[str, About] = field(default_factory=dict)
    sizes: list[str] = field(default_factory=list)  # the single values, which may count something
    used: list[str] = field(default_factory=list)  # those that do

    def fresh(self, letters: str, words: str, mention: Mention, line: int) -> str:
        taken = {name.lower() for name in (*self.in_text, *self.about)}
        options = chain(letters, (f"{letters[0]}{k}" for k in range(2, 200)))
        name = next(name for name in options if name.lower() not in taken)
        self.about[name] = About(words, mention.sentence.written, line)
        return name

    def declared(self, name: str) -> str | None:
        return next((each for each in (name, name.swapcase()) if each in self.about), None)

    def spelt(self, count: str) -> str:
        """With each name in the case in which it was declared."""
        return re.sub(r"[A-Za-z]\w*", lambda found: self.declared(found[0]) or found[0], count)

    def likely_counts(self, book: Book) -> list[str]:
        def rank(name: str) -> tuple[bool, bool]:
            return name in self.used, not book.has("size", self.about[name].words)

        return sorted(self.sizes, key=rank)


def stem(formula: str) -> str:
    """The name of the field that a formula stands for: x1 for x_1, and A for A_i."""
    return re.sub(r"_\{[ij](,[ij])?\}|\[[ij]\]|[_{},\[\]]", "", formula).replace("'", "p")


@dataclass(frozen=True)
class Shaper:
    mention: Mention
    names: Names
    book: Book
    number: int  # of the mention
    rows: str  # how many lines there are; empty for one

    def named(self, items: list[Item]) -> Iterator[Line]:
        line = self._with_dots(items) if any(i.kind == "dots" for i in items) else None
        line = line or self._without_dots(items)
        fields = [part for part in line if isinstance(part, Field)]
        last = next(item for item in reversed(items) if item.kind == "name")
        element = r"_\{i,j\}" if self.rows else r"_\{i|\[i|^[A-Z]i$"
        is_array = bool(re.search(element, last.text))
        if len(fields) == len(line) and not any(each.length for each in fields):
            head, counts = line[:-1], self.names.likely_counts(self.book)[:3]
            arrays = [(*head, replace(fields[-1], length=count)) for count in counts]
            is_array = is_array or (len(line) == 1 and self.book.has("sequence", last.words))
            yield from (*arrays, line) if is_array else (line, *arrays)
            extra = Field(self._fresh("xyzw", ""))
            yield (*line, extra)
        else:
            yield line

    def _with_dots(self, items: list[Item]) -> Line | None:
        written = [item for item in items if item.kind != "count"]
        with suppress(Unfoldable):
            line = folded(" ".join(item.text for item in written))[0]
            if isinstance(line, tuple):
                return tuple(self._declared(part, written[0].words) for part in line)
        return None

    def _without_dots(self, items: list[Item]) -> Line:
        parts: list[Field | Run | str] = []
        count: Item | None = None
        for at, item in enumerate(items):
            if item.kind == "name":
                base = re.match(r"[A-Za-z]+", item.text)
                family = base[0] if base and base[0] != stem(item.text) else ""
                length = "" if count is None or self._is_spelt_out(count.text) else count.text
                parts.append(
                    self._declared(Field(stem(item.text), length, family=family), item.words)
                )
                count = (
                    count
                    if length and items[at + 1 :][:1] and not items[at + 1].words.strip(" ,")
                    else None
                )
            elif item.kind == "count":
                count = item
        last = parts[-1]
        if count and not self._is_spelt_out(count.text) and isinstance(last, Field):
            if self.book.has("counts_back", count.words):  # "the heights h, N of them"
                parts[-1] = replace(last, length=self.names.spelt(count.text))
            else:
                parts.append(self._array(self._fresh("ABCDEFG", self.mention.words), count.text))
        arrays = [part for part in parts if isinstance(part, Field) and part.length]
        if (
            len(arrays) > 1
            and len({each.length for each in arrays}) == 1
            and len(arrays) == len(parts)
        ):
            return (Run(arrays[0].length, tuple(replace(each, length="") for each in arrays)),)
        return tuple(parts)

    def _declared(self, part: Field | Run | str, words: str) -> Field | Run | str:
        if isinstance(part, Run):
            inner = (self._declared(each, words) for each in part.fields)
            return Run(
                self.names.spelt(part.count), tuple(f for f in inner if isinstance(f, Field))
            )
        if isinstance(part, str):
            return part
        if part.name in self.names.about:  # two parts of the input use one name
            part = replace(part, name=f"{part.name}{self.number}", family=part.name)
        self.names.about[part.name] = About(words, self.mention.sentence.written, self.number)
        is_glued = bool(part.length) and (self._is_glued() or self.book.has("text", words))
        return replace(part, length=self.names.spelt(part.length), glued=is_glued)

    def unnamed(self) -> Iterator[Line]:
        words, book = self.mention.words, self.book
        counts = [item.text for item in self.mention.items if item.kind == "count"]
        counts = [count for count in counts if self._is_known(count)]
        long = next((count for count in counts if not self._is_spelt_out(count)), "")
        pieces = [p for p in book.pattern("and").split(words) if book.has("stem", p)] or [words]
        abouts = [piece for piece in pieces for _ in range(1 + book.has("pair", piece))]
        if counts and not long:
            abouts = abouts if len(abouts) == int(counts[-1]) else [words] * int(counts[-1])
        is_text = book.has("text", words)
        singles = [Field(self._single(about, is_text)) for about in abouts[: _MOST_UNNAMED * 2]]
        exact = tuple(singles)
        array = self._fresh("S" if is_text else "ABCDEFG", words)
        sizes = self.names.likely_counts(book)
        arrays = [(self._array(array, count),) for count in ([long] if long else [])]
        guesses = [
            (self._array(array, count),) for count in [*sizes[:3], *(f"{s}-1" for s in sizes[:1])]
        ]
        unused = [size for size in sizes if size not in self.names.used]
        if self.rows:
            is_array = book.has("grid", words) and not counts
        else:
            is_array = bool(unused) and not counts and len(pieces) == 1
            is_array = (
                is_array
                and not book.has("size", words)
                and (not is_text or book.has("length", self.names.about[unused[0]].words))
            )
        if (
            long
            and long == self.rows
            and not book.has("grid", words)
            and "each" not in self.mention.marks
            and self.mention.place != "each"
        ):
            yield exact[-1:]
        yield from arrays
        yield from (*guesses[:1], exact) if is_array else (exact,)
        while len(singles) < _MOST_UNNAMED:
            singles.append(Field(self._single(words, False)))
        yield from (tuple(singles[:k]) for k in range(1, len(singles) + 1))
        yield from guesses
        yield (singles[0], self._array(array, singles[0].name))

    def _single(self, about: str, is_text: bool) -> str:
        wanted = [name for name in self.names.wanted if not self.names.declared(name)]
        if wanted and not self.rows and not is_text:
            self.names.about[wanted[0]] = About(about, self.mention.sentence.written, self.number)
            return wanted[0]
        is_size = self.book.has("size", about) and not self.rows
        letters = "T" if self.book.has("case_count", about) else "NMK" if is_size else "abcdefgh"
        return self._fresh("STUVW" if self.book.has("text", about) else letters, about)

    def _fresh(self, letters: str, words: str) -> str:
        return self.names.fresh(letters, words, self.mention, self.number)

    def _array(self, name: str, count: str) -> Field:
        return Field(name, self.names.spelt(count), self._is_glued())

    def _is_glued(self) -> bool:
        return "glued" in self.mention.marks

    def _is_known(self, count: str) -> bool:
        return all(map(self.names.declared, re.findall(r"[A-Za-z]\w*", count)))

    def _is_spelt_out(self, count: str) -> bool:
        return count.isdecimal() and int(count[:9]) <= _MOST_SPELT_OUT
