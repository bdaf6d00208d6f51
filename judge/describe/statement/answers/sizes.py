"""How many values a solution has: "print n integers", or "print k, and then k pairs".

The words only propose formulas. One is believed if it accounts for every value of every sample.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from msgspec import Struct

from judge.describe.statement.answers.verdicts import Verdicts
from judge.describe.statement.phrases.book import Book
from judge.format.named_values import Named

_FACTOR = r"(?:\d+[A-Za-z]?|[A-Za-z]{1,3})"
_SIZE = re.compile(rf"{_FACTOR}(?: ?[-+×*] ?{_FACTOR})*")
# The end of a_1 … a_n, which is a line of values or, in a shown format, a line for each.
_DOTS = re.compile(r"(?:…|⋮|\.\.\.|(?<=\n):)[, ]*(?P<below>\n)?[A-Za-z]+_\{(?P<size>[^{},]+)\}")
_MOST_SIZES = 3
_MOST_FIXED = 12  # values


class Term(NamedTuple):
    size: str  # such as 3 or 2n - 1
    unit: str  # lines, values, pairs or letters

    @property
    def names(self) -> list[str]:
        return re.findall("[A-Za-z]+", self.size)


Formula = tuple[tuple[int, tuple[str, ...]], ...]  # a sum of multiples of products of sizes


class Solution(NamedTuple):
    """That of one test case of a sample."""

    input: Named
    values: list[str]


class Sizes(Struct, frozen=True):
    solutions: tuple[Solution, ...] = ()  # empty if no formula fits
    uses_first: bool = False  # the number of values depends on the first of them
    list_width: int = 0  # that value is followed by so many times itself
    has_fixed_length: bool = False  # the values are strings, and their length is given


def terms_of(text: str, book: Book) -> list[Term]:
    """The amounts that the Output section speaks of, in prose or in a shown format."""
    terms = []
    for found in book.pattern("amount").finditer(text):
        groups = {name.rstrip("23"): word for name, word in found.groupdict().items() if word}
        size = book.number(groups.pop("size", "1"))
        terms.append(Term(size, next(iter(groups))))
    dotted = [
        Term(each["size"], "lines" if each["below"] else "values") for each in _DOTS.finditer(text)
    ]
    return terms + dotted


def sizes_of(
    text: str, samples: Sequence[tuple[list[Named], str]], verdicts: Verdicts, book: Book
) -> Sizes:
    """`samples` has the test cases of each sample, and its answer."""
    terms = terms_of(text, book)
    if not samples or book.has("open_amount", text):
        return Sizes()
    known = [name for name, value in samples[0][0][0].items() if isinstance(value, int)]
    printed = {each["name"] for each in book.pattern("printed_name").finditer(text)}
    per_case = book.pattern("line_for_each_case")
    terms = [each for each in terms if not per_case.fullmatch(" ".join(each))]
    chosen = {name for each in terms for name in each.names if name in printed or name not in known}
    widths = _stated_widths(text, terms, book)
    if len(chosen) > 1 or not all(_SIZE.fullmatch(each.size) for each in terms) or not widths:
        return Sizes()
    first = next(iter(chosen), "")
    formulas = _formulas(terms, widths, bool(first or printed))
    if not (printed or any(each.names for each in terms)) and book.has("prints_array", text):
        formulas = _array_formulas(known[:2])
    cuts = ((each, _solutions(each, first, samples, verdicts)) for each in formulas)
    fitting = [(formula, solutions) for formula, solutions in cuts if solutions]
    if not fitting or any(solutions != fitting[0][1] for _, solutions in fitting):
        return Sizes()
    solutions = fitting[0][1]
    lists = {f[1][0] for f, _ in fitting if len(f) == 2 and (f[0], f[1][1]) == ((1, ()), (first,))}
    return Sizes(
        solutions,
        uses_first=bool(first),
        list_width=lists.pop() if len(lists) == 1 else 0,
        has_fixed_length=not first and _has_fixed_length(terms, solutions),
    )


def _stated_widths(text: str, terms: Sequence[Term], book: Book) -> list[int]:
    """How many values a line may have. Empty if lines of several kinds are shown."""
    quoted = (each.split() for each in re.findall(r"[`\"]([^`\"]+ [^`\"]+)[`\"]", text))
    shown = {len(words) for words in quoted if any(re.fullmatch(r"\w(_.*)?", w) for w in words)}
    if len(shown) > 1:
        return []
    shown |= {len(line.split()) for line in text.splitlines()[1:]}
    stated = {int(each.size) for each in terms if each.size.isdecimal() and each.unit == "values"}
    if max(stated, default=0) <= 2:
        stated |= {1, 2} if book.has("two_values", text) else {1}
    return sorted({*shown, *stated} - {0})[:6]


def _formulas(terms: Sequence[Term], widths: Sequence[int], has_first: bool) -> Iterator[Formula]:
    """Each size that has a name counts, unless it is the length of a string or of a line."""
    sizes = [*dict.fromkeys(each.size for each in terms if each.names)]
    fixed = [int(each.size) for each in terms if not each.names and each.unit == "values"]
    if len(sizes) > _MOST_SIZES:
        return
    in_lines = {each.size for each in terms if each.names and each.unit != "lines"}
    ways = []
    for size in sizes:
        units = [each.unit for each in terms if each.size == size]
        own: list[Formula] = []
        if "lines" in units:
            own += [((width, (size,)),) for width in widths]
            own += [((1, (size, other)),) for other in sorted(in_lines)]
        if "pairs" in units:
            own.append(((2, (size,)),))
        if size in in_lines:
            own += [((times, (size,)),) for times in range(1, min(len(units), 3) + 1)]
        ways.append([*own, (), ((1, ()),)] if len(sizes) > 1 or "letters" in units else own)
    most = min(sum(fixed) + has_first, _MOST_FIXED)
    for constant in range(most + 1) if sizes else {*fixed, sum(fixed)} - {0, 1}:
        for chosen in product(*ways):
            parts = tuple(part for each in chosen for part in each)
            used = {size for _, factors in parts for size in factors}
            if all(each.size in used or each.unit == "letters" for each in terms if each.names):
                yield ((constant, ()), *parts)


def _array_formulas(sizes: Sequence[str]) -> Iterator[Formula]:
    for size in sizes:
        yield from (((times, (size,)),) for times in (1, 2))
        yield from (((1, (size, other)),) for other in sizes)


def _solutions(
    formula: Formula, first: str, samples: Sequence[tuple[list[Named], str]], verdicts: Verdicts
) -> tuple[Solution, ...]:
    """The samples' solutions, if the formula cuts their answers up exactly, between lines."""
    no, yes = verdicts.no.lower().split(), verdicts.yes.split()
    found = []
    for cases, answer in samples:
        words, at = answer.split(), 0
        line_starts = {0, *accumulate(len(line.split()) for line in answer.splitlines())}
        for case in cases:
            if at not in line_starts:
                return ()
            opening = words[at : at + len(no)] if len(cases) > 1 else words
            if no and [each.lower() for each in opening] == no:
                at += len(no)
                continue
            at += len(yes)
            if first and not re.fullmatch("[0-9]{1,9}", "".join(words[at : at + 1])):
                return ()
            named = case | {first: int(words[at])} if first else case
            count = sum(n * math.prod(value_of(s, named) for s in sizes) for n, sizes in formula)
            if count < 0:
                return ()
            found.append(Solution(case, words[at : at + count]))
            at += count
        if at != len(words):
            return ()
    return tuple(found)


def value_of(size: str, named: Mapping[str, int]) -> int:
    """A sum of products, such as 2n - 1."""
    return sum(
        (-1 if sign == "-" else 1)
        * math.prod(
            int(each) if each.isdecimal() else named[each]
            for each in re.findall(r"\d+|[A-Za-z]+", term)
        )
        for sign, term in re.findall(r"([-+]?)([^-+]+)", size)
    )


def _has_fixed_length(terms: Sequence[Term], solutions: Sequence[Solution]) -> bool:
    return any(
        all(
            len(value) == value_of(term.size, each.input)
            for each in solutions
            for value in each.values
        )
        for term in terms
        if term.unit == "letters" and term.names
    )
