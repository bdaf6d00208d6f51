"""A grammar as it is written, and the same in Chomsky normal form, which is simple to work with."""

import re

from msgspec import Struct

from judge.format.syntax import alphabets

# A rule's number, or the letters of which one stands here.
Symbol = int | tuple[str, ...]
Production = tuple[int, tuple[Symbol, ...]]

_NAME = re.compile(r"\s*([^\W\d]\w*)\s*(?:::=|->|=)")
_QUOTED_OR_CLASS = r"""'[^']+'|"[^"]+"|\[[^\]]+\]"""
_MOST_SYMBOLS = 200


class Grammar(Struct, frozen=True):
    """Symbol 0 is the start. Each symbol gives one of its letters, or one of its pairs."""

    letters: tuple[tuple[tuple[str, ...], ...], ...]  # by symbol, in the classes that were written
    pairs: tuple[tuple[tuple[int, int], ...], ...]
    allows_empty: bool


def read_grammar(text: str) -> list[Production]:
    """`E = E+E | (E) | [a-z]`, with `;` between rules. Raises ValueError with what is wrong."""
    rules = [rule for rule in re.findall(rf"(?:{_QUOTED_OR_CLASS}|[^;])+", text) if rule.strip()]
    heads = [head for head in map(_NAME.match, rules) if head]
    if not heads or len(heads) < len(rules):
        raise ValueError("write each rule as in E = E+E | (E) | [a-z], with ; between rules")
    names = list(dict.fromkeys(head[1] for head in heads))
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    found: list[Production] = []
    for head in heads:
        body: list[Symbol] = []
        rest = head.string[head.end() :]
        for token in [*re.findall(rf"{_QUOTED_OR_CLASS}|{longest_first}|\S", rest), "|"]:
            if token == "|":
                found.append((names.index(head[1]), tuple(body)))
                body = []
            elif token in names:
                body.append(names.index(token))
            elif len(token) > 1 and token[0] == "[":
                body.append(alphabets.letters(token[1:-1]))
            else:
                body += [(letter,) for letter in token[1:-1] or token]
    if sum(len(body) + 1 for _, body in found) > _MOST_SYMBOLS:
        raise ValueError(f"a grammar has at most {_MOST_SYMBOLS} symbols")
    return found


def normalised(productions: list[Production]) -> Grammar:
    count, short = _shortened(productions)
    empty: set[int] = set()
    while more := {head for head, body in short if empty.issuperset(body)} - empty:
        empty |= more
    # A symbol gives all that its aliases give: those it can become while the rest gives nothing.
    aliases = [{symbol} for symbol in range(count)]
    for head, body in short:
        for k, symbol in enumerate(body):
            if isinstance(symbol, int) and empty.issuperset(body[:k] + body[k + 1 :]):
                aliases[head].add(symbol)
    for middle in range(count):
        aliases = [each | aliases[middle] if middle in each else each for each in aliases]
    bodies = [dict.fromkeys(body for head, body in short if head in each) for each in aliases]
    letters = (tuple(s for body in each for s in body if isinstance(s, tuple)) for each in bodies)
    pairs = (tuple(pair for body in each if (pair := _pair(body))) for each in bodies)
    return Grammar(tuple(letters), tuple(pairs), 0 in empty)


def _pair(body: tuple[Symbol, ...]) -> tuple[int, int] | None:
    match body:
        case (int(first), int(second)):
            return first, second
    return None


def _shortened(productions: list[Production]) -> tuple[int, list[Production]]:
    """The number of symbols, and productions of at most two symbols or of one class of letters."""
    named = 1 + max(head for head, _ in productions)
    added: dict[tuple[Symbol, ...], int] = {}

    def symbol_for(body: tuple[Symbol, ...]) -> int:
        if len(body) == 1 and isinstance(body[0], int):
            return body[0]
        return added.setdefault(shortened(body), named + len(added))

    def shortened(body: tuple[Symbol, ...]) -> tuple[Symbol, ...]:
        return body if len(body) < 2 else (symbol_for(body[:-1]), symbol_for(body[-1:]))

    short = [(head, shortened(body)) for head, body in productions]
    return named + len(added), short + [(symbol, body) for body, symbol in added.items()]
