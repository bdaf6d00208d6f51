"""Finding the mathematics in a sentence, so that phrases can treat each formula as one letter.

This only finds where a formula starts and ends. The grammar of `where` says what it is.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from judge.describe.statement.text.maths import QUOTE, SCRIPT, tree_of

# Each kind of formula has its own range of private-use characters.
KINDS = {"variable": 0xE000, "number": 0xE200, "term": 0xE400, "relation": 0xE600, "quote": 0xE800}
MOST_FORMULAS = 0x200

_WORD = re.compile(r"[A-Za-z]+(?:\d{1,2}(?!\d))?(?:'(?![a-z]))?")
_PIECE = re.compile(
    r"(?:\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:e\d{1,2}(?!\w))?)"
    r"| ?(?:[-+×*/⁄%]|(?<=\d)x(?=\d)) ?| mod |(?:min|max|gcd|abs|len) ?(?=[({])"
    rf"|Σ(?:[_^]{SCRIPT})* ?|[_^]{SCRIPT}|(?P<word>{_WORD.pattern})|[|…]"
    rf"|(?P<opens>[({{\[⌊⌈])|(?P<closes>[)}}\]⌋⌉])|(?P<inner>[,; ]|{QUOTE.pattern})"
)
_VARIABLE = re.compile(rf"{_WORD.pattern}(?:_{SCRIPT}|\[[^\[\]]*\])*")
_COMPARISON = re.compile(r" ?([≤≥<>≠∈∉]|==?) ?")
_COMMA = re.compile(r" ?, ?| ?(?=…)|(?<=…) ?")
_MOST_PIECES, _MOST_TRIED, _MOST_LISTED = 80, 4, 20


class Relation(NamedTuple):
    """`1 ≤ N, M ≤ 9` has three groups and two signs."""

    groups: tuple[tuple[str, ...], ...] = ()
    signs: tuple[str, ...] = ()


class Sentence(Struct, frozen=True, eq=False):
    written: str
    text: str  # in lower case, with one character for each formula
    formulas: dict[str, str]  # by that character; a quote comes without its marks
    starts: list[int]  # where each character of `text` is in `written`, and where they end

    def spelt(self, text: str) -> str:
        """A part of `text`, with its formulas put back."""
        return "".join(self.formulas.get(letter, letter) for letter in text)

    def of_kind(self, text: str, *kinds: str) -> list[str]:
        return [self.formulas[letter] for letter in text if kind_of(letter) in kinds]


class Span(NamedTuple):
    """A part of a sentence's `text`."""

    sentence: Sentence
    start: int
    end: int

    def __str__(self) -> str:
        starts = self.sentence.starts
        return self.sentence.written[starts[self.start] : starts[self.end]]


def kind_of(letter: str) -> str:
    starts = KINDS.items()
    return next((kind for kind, at in starts if 0 <= ord(letter) - at < MOST_FORMULAS), "")


def is_constant(formula: str) -> bool:
    return not re.search(r"[A-Za-z…`]", re.sub(r"(?<=\d)[ex](?=\d)", "", formula))


def sentence(written: str, names: Collection[str], article: re.Pattern[str]) -> Sentence:
    """`names` are the variables known so far. `article` matches a letter that is no variable."""
    written = re.sub("[\ue000-\uf8ff]", "", written)
    finder, text, starts = _Finder(written, names, article), "", [0]
    formulas: dict[str, str] = {}
    while (at := starts[-1]) < len(written):
        if found := len(formulas) < MOST_FORMULAS and finder.formula(at):
            kind, formula, end = found
            text += chr(KINDS[kind] + len(formulas))
            formulas[text[-1]] = formula
            starts.append(end)
        else:
            word = _WORD.match(written, at)
            end = word.end() if word else at + 1
            text += written[at:end].lower()[: end - at]
            starts += range(at + 1, end + 1)
    return Sentence(written, text, formulas, starts)


def relation(text: str) -> Relation | None:
    """A whole text, as a relation. Every word in it is taken for a name."""
    found, end = _Finder(text, frozenset(_WORD.findall(text)), re.compile("(?!)")).chain(0)
    return found if found.signs and end == len(text) else None


class _Finder(Struct, frozen=True):
    text: str
    names: Collection[str]
    article: re.Pattern[str]

    def formula(self, at: int) -> tuple[str, str, int] | None:
        """Its kind, its text and where it ends."""
        text = self.text
        if quote := QUOTE.match(text, at):
            inside = re.sub(r"""^(['"])(.+)\1$""", r"\2", next(filter(None, quote.groups())))
            is_range = re.search("[≤<].*[≤<]", inside) and relation(inside)
            return "relation" if is_range else "quote", inside, quote.end()
        if text[at] in "… " or re.fullmatch("[A-Za-z]-", text[at - 1 : at + 1]):
            return None
        found, end = self.chain(at)
        if found.signs:
            return "relation", text[at:end], end
        formula = text[at : (end := self._operand(at))]
        if not end or re.fullmatch(r"[({\[]([^()]*,[^()]*|[^-+()]*)[)}\]]", formula):
            return None  # the values in (a, b) count one by one
        if _VARIABLE.fullmatch(formula):
            return "variable", formula, end
        return "number" if is_constant(formula) else "term", formula, end

    def chain(self, at: int) -> tuple[Relation, int]:
        """Stops at a comma that starts another relation, as in `N ≤ 9, 1 ≤ M`."""
        items = self._list(at)
        groups, signs = [[item for item, _ in items]], []
        if not items or (len(items) > 1 and _is_no_group(groups[0])):
            return Relation(), 0
        end = items[-1][1]
        while (sign := _COMPARISON.match(self.text, end)) and (items := self._list(sign.end())):
            following = _COMPARISON.match(self.text, items[-1][1])
            signs.append(sign[1][0])
            group = [item for item, _ in items]
            if len(group) > 1 and not _is_one_group(groups, signs, group, following):
                return Relation((*map(tuple, groups), (group[0],)), tuple(signs)), items[0][1]
            groups.append(group)
            end = items[-1][1]
        return Relation(tuple(map(tuple, groups)), tuple(signs)), end

    def _list(self, at: int) -> list[tuple[str, int]]:
        """Operands with commas between them, each with where it ends."""
        items: list[tuple[str, int]] = []
        while len(items) < _MOST_LISTED and (end := self._operand(at)):
            items.append((self.text[at:end], end))
            if not (comma := _COMMA.match(self.text, end)):
                break
            at = comma.end()
        return items

    def _operand(self, start: int) -> int:
        """Where the longest text ends that the grammar takes for one value. 0 if there is none."""
        text, at, depth, ends = self.text, start, 0, list[int]()
        if quote := QUOTE.match(text, at):
            return quote.end() if text[:at].rstrip()[-1:] in ("=", "≠") else 0
        for _ in range(_MOST_PIECES):
            piece = _PIECE.match(text, at)
            if piece is None or (piece["word"] and not self._is_name(at, piece["word"])):
                break
            depth += bool(piece["opens"]) - bool(piece["closes"])
            if depth < 0 or (piece["inner"] and not depth):
                break
            at = piece.end()
            ends += [at] * (not depth and not piece[0].endswith(" "))
        tried = (*ends[: -_MOST_TRIED - 1 : -1], *ends[1::-1])
        return next((end for end in tried if tree_of(text[start:end])), 0)

    def _is_name(self, start: int, name: str) -> bool:
        text, end = self.text, start + len(name)
        before, after = text[:start].rstrip()[-1:], text[end:].lstrip()[:1]
        if re.fullmatch("[A-Za-z]", text[start - 1 : start]):
            return False
        if text.startswith(("_{", "["), end):
            return True
        is_known = name in self.names
        if (is_known or len(name) <= 3) and ({before, after} & set("≤≥<>≠=×") or after == "^"):
            return name not in ("and", "or", "if", "for", "is", "the")
        if self.article.match(text, start):
            return False
        is_product = re.fullmatch("[A-Z]{2,3}|[b-df-hj-np-tv-x]{2}", name) and {*name} <= {
            *self.names
        }
        is_plain = re.fullmatch(r"[A-Za-z]\d*'?|[A-Z](?:i|j|ij)|[b-gk-rt-z]i", name)
        return bool(is_known or is_product or is_plain)


def _is_no_group(first: list[str]) -> bool:
    """As in "for all i, a_i ≠ i", where the comma is the sentence's."""
    return any(map(is_constant, first)) or (first[0] == "i" and "_" in first[1])


def _is_one_group(
    groups: list[list[str]], signs: list[str], group: list[str], following: re.Match[str] | None
) -> bool:
    """Whether the commas in `group` list operands, as those of `1 ≤ N, M ≤ 9` do."""
    if signs[-1] == "=" and "…" in group:
        return True  # i = 1, 2, …, N
    if any(map(is_constant, group)) or signs[-1] not in "≤<≥>" or ["i"] in groups:
        return False
    if following is None:
        return len(signs) == 1 and is_constant(groups[0][0])
    if following[1] not in "≤<≥>" or any(item in earlier for earlier in groups for item in group):
        return False
    return len(signs) == 1 or not re.search(r"[-+]", group[-1])
