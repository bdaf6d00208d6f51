"""The values of a layout, under the names by which a statement speaks of them."""

import re
from itertools import product, takewhile

from msgspec import Struct, field

from judge.describe.cursor import opener
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.phrases.book import Book
from judge.format.dotted.lengths import span, spelt_out, total
from judge.format.dotted.outline import Repeat, Run, fields

# Stands in a constraint for each member of a family in turn, as x_i does for x1 and x2.
_FAMILY = re.compile(r"⟦(\w+)⟧")


class Value(Struct, frozen=True):
    name: str
    family: str
    lengths: tuple[str, ...]  # of the repetitions around it and of itself, outermost first
    first: str  # the subscript at which the innermost of those starts
    is_array: bool
    table: Repeat | Run | None  # the repeated line of which it is a column
    kind: str  # the word that starts its kind of query
    is_unprinted: bool = False

    @property
    def is_many(self) -> bool:
        return self.is_array or self.table is not None


class Values(Struct, frozen=True):
    by_name: dict[str, Value]
    aliases: dict[str, str] = field(default_factory=dict)  # such as len(S) for n
    is_directed: bool = False  # its graph, if it has one

    def named(self, name: str) -> str | None:
        """The spelling in a constraint. A statement may write n for N, where there is no n."""
        for spelling in (name, name.swapcase()):
            if any(value.family == spelling for value in self.by_name.values()):
                return f"⟦{spelling}⟧"
            if spelling in self.by_name or spelling in self.aliases:
                return self.aliases.get(spelling, spelling)
        return None

    def members(self, spelling: str) -> list[Value]:
        name = spelling.strip("⟦⟧")
        values = self.by_name.values()
        return [v for v in values if v.name == name or (name != spelling and v.family == name)]

    def names(self) -> set[str]:
        return {*self.by_name, *self.aliases, *(v.family for v in self.by_name.values())} - {""}

    def expanded(self, line: str, kind: str = "") -> list[str]:
        """Once for each member of its families, with x1 beside y1 and x2 beside y2."""
        families = list(dict.fromkeys(_FAMILY.findall(line)))[:4]
        words = re.findall(r"(?<![\w⟦\"])\w+", line)
        kinds = {kind, *(self.by_name[word].kind for word in words if word in self.by_name)}
        choices = [
            chosen
            for chosen in product(*(self.members(f"⟦{family}⟧") for family in families))
            if not chosen or len({*kinds, *(value.kind for value in chosen)} - {""}) <= 1
        ]
        alike = [c for c in choices if len({v.name.removeprefix(v.family) for v in c}) == 1]
        lines = []
        for chosen in alike or choices:
            lines.append(line)
            for family, value in zip(families, chosen, strict=True):
                lines[-1] = lines[-1].replace(f"⟦{family}⟧", value.name)
        return lines

    def summed_over_all_cases(self, line: str) -> str:
        """`sum(a)` reaches one level down, which for an array is one test case."""
        if found := re.match(r"sum\((.*)\)(?= <)", line):
            members = (v for name in re.findall(r"[\w⟦⟧]+", found[1]) for v in self.members(name))
            if any(value.is_many and len(value.lengths) > 1 for value in members):
                return f"sum of {found[1]} over all test cases{line[found.end() :]}"
        return line

    def spans_an_array(self, first: str, last: str) -> bool:
        """Whether these subscripts run along the whole of some array, give or take a neighbour."""
        lengths = {length.lower() for value in self.by_name.values() for length in value.lengths}
        first, last = (re.sub(r"^.*,|_\{[ij]\}|_\{(\w+)\}", r"\1", end) for end in (first, last))
        count = span(first, spelt_out(last).lower())
        near = {total(count, str(more)) for more in (-2, -1, 0, 1)}
        return "|" in last or not near.isdisjoint(map(total, lengths))

    def from_first_size(self) -> list[str]:
        """The names from the first value of a test case on. That one is usually its size."""
        printed = [value for value in self.by_name.values() if not value.is_unprinted]
        single = list(takewhile(lambda value: not value.is_many, printed))
        first = next((v for v in single if len(v.lengths) == len(single[-1].lengths)), None)
        names = [value.name for value in printed]
        return names[names.index(first.name) :] if first else []

    def tables(self) -> list[list[Value]]:
        """The columns of each repeated line."""
        columns: dict[Repeat | Run, list[Value]] = {}
        for value in self.by_name.values():
            if value.table and not value.is_array and not value.kind:
                columns.setdefault(value.table, []).append(value)
        return list(columns.values())


def values_of(layout: Candidate, book: Book, is_directed: bool) -> Values:
    found, outline = {}, layout.outline
    cases = {name for name, about in layout.about.items() if book.has("case_count", about.words)}
    for each, within in fields(outline):
        inner = within[-1] if within else None
        kind, is_table = "", isinstance(inner, Run)
        if isinstance(inner, Repeat):
            body = next(b for b in inner.bodies if any(f is each for f, _ in fields(b)))
            kind, is_table = opener(body) or "", len(body) == 1
            is_table &= inner.count not in (*cases, "t", "T") or bool(kind)
        lengths = (*(repeat.count for repeat in within), *filter(None, [each.length]))
        first = inner.first if isinstance(inner, Repeat) and not each.length else each.first
        table = inner if is_table else None
        found[each.name] = Value(
            each.name, each.family, lengths, first, bool(each.length), table, kind
        )
    for count in (item.count for item in outline if isinstance(item, Repeat) and item.until):
        found[count] = Value(count, "", (), "1", False, None, "", is_unprinted=True)
    return Values(found, layout.aliases, is_directed)
