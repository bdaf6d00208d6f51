"""Finding the mathematics in a sentence, so that phrases can treat each formula as one letter."""

import re
from collections.abc import Collection
from dataclasses import dataclass

# Each kind of formula has its own range of private-use characters.
KINDS = {"variable": 0xE000, "number": 0xE200, "term": 0xE400, "relation": 0xE600, "quote": 0xE800}
MOST_FORMULAS = 0x200
SCRIPT = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
NUMBER = r"\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:e\d{1,2}(?!\w))?"

_NUMBER = re.compile(NUMBER)
_QUOTE = re.compile(r"""["']?`([^`]+)`["']?|(?<![A-Za-z])'([^']{1,20})'|"([^"]{1,30})\"""")
_WORD = re.compile(r"[A-Za-z]+(?:\d{1,2}(?!\d))?(?:'(?![a-z]))?")
_SCRIPTS = re.compile(rf"(?:[_^]{SCRIPT}|\[[^\[\]]{{1,12}}\])*")
_FUNCTION = re.compile(r"(?:min|max|gcd|abs|len) ?(?=[({])")
_OPERATOR = re.compile(r" ?(?:[-+×*/⁄%]|mod\b|(?<=\d)x(?=\d)) ?")
_COMPARISON = re.compile(r" ?([≤≥<>≠∈∉]|==?) ?")
_COMMA = re.compile(r" ?, ?")
_CLOSING = {"(": ")", "{": "}", "|": "|", "[": "]", "⌊": "⌋"}
_DEEPEST = 6


@dataclass(frozen=True)
class Relation:
    """`1 ≤ N, M ≤ 9` has three groups and two signs."""

    groups: tuple[tuple[str, ...], ...]
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Sentence:
    written: str
    text: str  # in lower case, with one character for each formula
    formulas: dict[str, str]  # by that character; a quote comes without its marks

    def spelt(self, text: str) -> str:
        """A part of `text`, with its formulas put back."""
        return "".join(self.formulas.get(letter, letter) for letter in text)

    def of_kind(self, text: str, *kinds: str) -> list[str]:
        return [self.formulas[letter] for letter in text if kind_of(letter) in kinds]


def kind_of(letter: str) -> str:
    starts = KINDS.items()
    return next((kind for kind, at in starts if 0 <= ord(letter) - at < MOST_FORMULAS), "")


def is_constant(formula: str) -> bool:
    return not re.search(r"[A-Za-z…`]", re.sub(r"(?<=\d)[ex](?=\d)", "", formula))


def sentence(written: str, names: Collection[str], article: re.Pattern[str]) -> Sentence:
    """`names` are the variables known so far. `article` matches an "a" that is no variable."""
    text = re.sub("[\ue000-\uf8ff]", "", written)
    finder, pieces, at = _Finder(text, names, article), [], 0
    formulas: dict[str, str] = {}
    while at < len(text):
        found = finder.formula(at) if len(formulas) < MOST_FORMULAS else None
        if found is None:
            word = _WORD.match(text, at)
            end = word.end() if word else at + 1
            pieces.append(text[at:end].lower())
        else:
            kind, formula, end = found
            pieces.append(chr(KINDS[kind] + len(formulas)))
            formulas[pieces[-1]] = formula
        at = end
    return Sentence(written, "".join(pieces), formulas)


def relation(text: str) -> Relation | None:
    """A whole text, as a relation. Every word in it is taken for a name."""
    names = frozenset(_WORD.findall(text))
    found, end = _Finder(text, names, re.compile("(?!)")).chain(0)
    return found if found.signs and end == len(text) else None


@dataclass(frozen=True)
class _Finder:
    """Each method takes where something may start, and gives where it ends: 0 if it is absent."""

    text: str
    names: Collection[str]
    article: re.Pattern[str]

    def formula(self, at: int) -> tuple[str, str, int] | None:
        text = self.text
        if quote := _QUOTE.match(text, at):
            inside = next(filter(None, quote.groups()))
            if not (relation(inside) and re.search("[≤<].*[≤<]", inside)):
                return "quote", inside, quote.end()
            return "relation", inside, quote.end()
        if text[at] == "…" or (
            text[at] == "-" and text[at - 1 : at].isalpha() and _is_latin(text[at - 1])
        ):
            return None
        found, end = self.chain(at)
        if found.signs:
            return "relation", text[at:end], end
        end = self.sum(at, 0)
        if not end or (text[at] in "({[" and self._bracketed(at, 0) == end):
            return None  # the values in (a, b) count one by one
        formula = text[at:end]
        word = _WORD.match(formula)
        if word and self._scripted(at + word.end(), "_[") == end and not _FUNCTION.match(formula):
            return "variable", formula, end
        return "number" if is_constant(formula) else "term", formula, end

    def chain(self, at: int) -> tuple[Relation, int]:
        """Stops at a comma that starts another relation, as in `N ≤ 9, 1 ≤ M`."""
        items = self._list(at, 0)
        groups, signs = [[item for item, _ in items]], []
        end = items[-1][1] if items else 0
        if len(items) > 1 and (any(map(is_constant, groups[0])) or groups[0][-1][0] == "("):
            return Relation((), ()), 0
        while end and (sign := _COMPARISON.match(self.text, end)):
            if not (items := self._list(sign.end(), 0)):
                break
            following = _COMPARISON.match(self.text, items[-1][1])
            signs.append(sign[1][0])
            group = [item for item, _ in items]
            if len(group) > 1 and not _is_one_group(groups, signs, group, following):
                groups.append(group[:1])
                end = items[0][1]
                break
            groups.append(group)
            end = items[-1][1]
        return Relation(tuple(map(tuple, groups)), tuple(signs)), end

    def _list(self, at: int, depth: int) -> list[tuple[str, int]]:
        items = []
        while end := self.sum(at, depth):
            items.append((self.text[at:end], end))
            comma = _COMMA.match(self.text, end)
            if comma is None and "…" in (items[-1][0], self.text[end:].lstrip()[:1]):
                comma = re.compile(" ?").match(self.text, end)
            if comma is None:
                break
            at = comma.end()
        return items

    def sum(self, at: int, depth: int) -> int:
        signed = re.compile(r"(?:[-+] ?)?").match(self.text, at)
        end = self._product(signed.end() if signed else at, depth)
        while end and (operator := _OPERATOR.match(self.text, end)):
            if not (further := self._product(operator.end(), depth)):
                break
            end = further
        return end

    def _product(self, at: int, depth: int) -> int:
        """As in 2N and N(N-1), with no sign between."""
        end = self._factor(at, depth)
        while end and self.text[end : end + 1] not in "|[{…" and self.text[end - 1] != "…":
            further = self._factor(end, depth)
            if not further or (
                self.text[end] == "(" and not re.search("[-+]", self.text[end:further])
            ):
                break
            end = further
        return end

    def _factor(self, at: int, depth: int) -> int:
        text = self.text
        if at >= len(text) or depth > _DEEPEST:
            return 0
        if text[at] == "…":
            return at + 1
        if text[at] == "Σ":
            after = self._scripted(at + 1, "_^")
            return self._product(after + (text[after : after + 1] == " "), depth + 1)
        if quote := _QUOTE.match(text, at):
            return quote.end() if text[:at].rstrip()[-1:] in ("=", "≠", "{", ",") else 0
        if function := _FUNCTION.match(text, at):
            return self._bracketed(function.end(), depth)
        if text[at] in _CLOSING:
            end = self._bracketed(at, depth)
        elif number := _NUMBER.match(text, at):
            end = number.end()
        else:
            word = _WORD.match(text, at)
            end = word.end() if word and self._is_name(word) else 0
        return end and self._scripted(end, "^" if text[at].isdigit() else "_^[")

    def _bracketed(self, at: int, depth: int) -> int:
        text = self.text
        items = self._list(at + 1 + (text[at + 1 : at + 2] == " "), depth + 1)
        if not items:
            return 0
        end = items[-1][1] + (text[items[-1][1] : items[-1][1] + 1] == " ")
        return end + 1 if text[end : end + 1] == _CLOSING[text[at]] else 0

    def _scripted(self, at: int, allowed: str) -> int:
        scripts = _SCRIPTS.match(self.text, at)
        if not scripts or not scripts[0] or scripts[0][0] not in allowed:
            return at
        return at if "^{" in scripts[0] and "^" not in allowed else scripts.end()

    def _is_name(self, word: re.Match[str]) -> bool:
        name, text = word[0], self.text
        before, after = text[: word.start()].rstrip()[-1:], text[word.end() :].lstrip()[:1]
        if word.start() and _is_latin(text[word.start() - 1]):
            return False
        if text.startswith(("_{", "["), word.end()):
            return True
        if len(name) <= 3 and ({before, after} & set("≤≥<>≠=×") or after == "^"):
            return name not in ("and", "or", "if", "for", "is", "the")
        if self.article.match(text, word.start()):
            return False
        is_product = name.isupper() and len(name) <= 3 and all(c in self.names for c in name)
        is_plain = re.fullmatch(r"[A-Za-z]\d*'?|[A-Z](?:i|j|ij)|[b-gk-rt-z]i", name)
        return name in self.names or is_product or bool(is_plain)


def _is_latin(letter: str) -> bool:
    return letter.isascii() and letter.isalpha()


def _is_one_group(
    groups: list[list[str]], signs: list[str], group: list[str], following: re.Match[str] | None
) -> bool:
    """Whether the commas in `group` list operands, as those of `1 ≤ N, M ≤ 9` do."""
    if signs[-1] == "=" and "…" in group:
        return True  # i = 1, 2, …, N
    if any(map(is_constant, group)) or signs[-1] not in "≤<≥>":
        return False
    if following is None:
        return len(signs) == 1 and is_constant(groups[0][0])
    if following[1] not in "≤<≥>" or any(item in earlier for earlier in groups for item in group):
        return False
    return len(signs) == 1 or not re.search(r"[-+]", group[-1])
