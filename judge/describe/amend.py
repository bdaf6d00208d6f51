"""Laying the user's `--where` over the constraints of a statement or a problem.

A constant bound, an alphabet, choices or decimals replace the old ones of the same value.
Everything else is added.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from judge.format.dotted.typed import without_dots
from judge.format.errors import FormatError
from judge.format.spec import Format
from judge.format.syntax import trees
from judge.format.syntax.answer_bounds import ANSWER, bounds_magnitude, is_about_answer
from judge.format.syntax.clauses import Claim, claims
from judge.format.syntax.layout import declared_names
from judge.format.syntax.resolve import called, variable_name
from judge.format.syntax.trees import Node, Text, branches, tokens
from judge.values import replace

Parse = Callable[[str, str], Format]
Aspect = tuple[str, Hashable]  # what a claim settles, such as the "most" of N


class OldMistake(Exception):
    """The old constraints are wrong in a way that the correction does not mend."""

    def __init__(self, error: FormatError) -> None:
        self.error = error


class Amended(NamedTuple):
    format: Format
    assumed: tuple[str, ...]  # what is left of the assumed bounds
    only_replaces_assumed: bool  # if not, it may rule out legal inputs


def amend(
    layout: str, where: str, assumed: Sequence[str], correction: str, parse: Parse
) -> Amended:
    """The place of a FormatError is always in `correction`."""
    try:
        layout, where = without_dots(layout, where)
    except FormatError as error:
        raise OldMistake(error) from None
    _, correction = without_dots(layout, correction)
    new = _constraints(correction)
    try:
        old = _constraints(where)
        names = _Names.of(layout, [*old, *new])
    except FormatError as error:
        raise OldMistake(error) from None

    kept = partial(_kept, names)

    def is_fine(under: Sequence[_Constraint]) -> bool:
        with suppress(FormatError):
            return bool(parse(layout, "\n".join([*kept(old, under), *map(str, under)])))
        return False

    lines = kept(old, new)
    try:
        format = parse(layout, "\n".join([*lines, correction]))
    except FormatError as error:
        if error.place.part == "where" and error.place.line > len(lines):
            place = replace(error.place, line=error.place.line - len(lines))
            raise FormatError(error.message, place) from None
        # It shows in an old constraint. The culprit is the new one without which all is well.
        culprits = (each for each in new if is_fine([o for o in new if o is not each]))
        culprit = next(culprits, None) or (new[0] if new and is_fine([]) else None)
        if culprit is None:
            raise OldMistake(_in_old_text(error, layout, where, parse)) from None
        raise culprit.text.error(culprit.node, error.message) from None
    guesses = [each for line in still_assumed(where, assumed) for each in _constraints(line)]
    guessed = {a for each in guesses for claim in each.claims for a in names.aspects(claim)}
    changed = [names.aspects(claim) for each in new for claim in each.claims]
    return Amended(format, (*kept(guesses, new),), all(a and a <= guessed for a in changed))


def overlay(layout: str, where: str, correction: str, in_force: str) -> str:
    """One --where that does what `where` and then `correction` do.

    `in_force` is all the constraints that hold with `where`, which may correct others itself.
    """
    old, new, context = (
        _constraints(without_dots(layout, text)[1]) for text in (where, correction, in_force)
    )
    names = _Names.of(without_dots(layout, "")[0], [*context, *new])
    return "; ".join(dict.fromkeys([*_kept(names, old, new), *map(str, new)]))


def still_assumed(where: str, assumed: Sequence[str]) -> tuple[str, ...]:
    """Without those that were edited out of `where`."""

    def spelt(text: str) -> set[str]:
        return {"".join(str(each).split()) for each in _constraints(text)}

    stated, found = spelt(where) if assumed else set(), []
    for line in assumed:
        with suppress(FormatError):  # then it is no part of `where`
            found += [line] if line.strip() and spelt(line) <= stated else []
    return tuple(found)


class _Constraint(Struct, frozen=True):
    text: Text
    node: Node
    claims: list[Claim]

    def __str__(self) -> str:
        return self.text.quote(self.node)


def _constraints(where: str) -> list[_Constraint]:
    text = Text("where", where)
    return [_Constraint(text, node, claims(node, text)) for node in branches(trees.parse(text))]


class _Names(Struct, frozen=True):
    """Tells when two spellings mean one value, as `|S|` and `len(S)`, or `A_i` and `A`."""

    declared: frozenset[str]
    lettered: frozenset[Hashable] = frozenset()  # the values that have an alphabet

    @classmethod
    def of(cls, layout: str, constraints: Sequence[_Constraint]) -> "_Names":
        names = cls(declared_names(trees.parse(Text("format", layout))))
        stated = (claim for each in constraints for claim in each.claims)
        lettered = (names.meaning(c.left) for c in stated if c.right.data == "alphabet")
        return replace(names, lettered=frozenset(lettered))

    def aspects(self, claim: Claim) -> set[Aspect]:
        """Empty for a claim that neither replaces another nor is replaced."""
        if claim.kinds:
            return set()
        left, right = self.meaning(claim.left), self.meaning(claim.right)
        if claim.op == "in":
            return {("choices", left)}
        if called(claim.left).name == "decimals":
            return {("decimals", left)}
        is_below, is_above = _is_constant(claim.left), _is_constant(claim.right)
        if is_below == is_above or claim.op not in ("<", "<=", "=="):
            return set()
        if self.has_two_sides(claim):
            return {("least", ANSWER), ("most", ANSWER)}
        subject = right if is_below else left
        if claim.op == "==":
            return {("least", subject), ("most", subject)}
        return {("least" if is_below else "most", subject)}

    def has_two_sides(self, claim: Claim) -> bool:
        """As `|answer| <= 9`, of which a correction may replace one side."""
        return is_about_answer(claim, self.declared) and bounds_magnitude(claim)

    def meaning(self, node: Node) -> Hashable:
        parts = tuple(map(self.meaning, branches(node)))
        if node.data == "name":
            name = variable_name(tokens(node)[0], self.declared)
            each = all(part in ("i", "j") and part not in self.declared for part in parts)
            return name if each else (name, parts)
        if node.data == "bars":
            return "len" if parts[0] in self.lettered else "abs", parts
        if node.data == "total":  # sum of n
            return "sum", parts
        if call := called(node).name:
            return call, tuple(map(self.meaning, called(node).args))
        return str(node.data), tuple(map(trees.plain, tokens(node))), parts


def _is_constant(node: Node) -> bool:
    return not any(
        part.data in ("name", "multiple", "call", "neighbour") for part in node.iter_subtrees()
    )


def _kept(names: _Names, old: Sequence[_Constraint], new: Sequence[_Constraint]) -> list[str]:
    settled = {a for each in new for claim in each.claims for a in names.aspects(claim)}
    return [line for each in old for line in _without(each, settled, names)]


def _without(constraint: _Constraint, settled: set[Aspect], names: _Names) -> Iterator[str]:
    """Its lines once the claims that are settled anew are taken out."""
    aspects = map(names.aspects, constraint.claims)
    left = [c for c, a in zip(constraint.claims, aspects, strict=True) if not (a and a <= settled)]
    quote = constraint.text.quote
    for claim in [c for c in left if names.has_two_sides(c) and names.aspects(c) & settled]:
        left.remove(claim)
        if ("most", ANSWER) in settled:
            yield f"-({quote(claim.right)}) {claim.op} {ANSWER}"
        else:
            yield f"{ANSWER} {claim.op} {quote(claim.right)}"
    if len(left) == len(constraint.claims):
        yield str(constraint)
        return
    chains: list[tuple[str, Claim]] = []  # each with its last link
    for claim in left:
        link = "" if claim.op == "holds" else f" {claim.op} {quote(claim.right)}"
        ends = (k for k, (_, last) in enumerate(chains) if _continues(last, claim))
        if (k := next(ends, None)) is None:
            chains.append((quote(claim.left) + link, claim))
        else:
            chains[k] = chains[k][0] + link, claim
    yield from (line for line, _ in chains)


def _continues(last: Claim, claim: Claim) -> bool:
    return last.right is claim.left and {last.op, claim.op} <= {"<", "<="}


def _in_old_text(error: FormatError, layout: str, where: str, parse: Parse) -> FormatError:
    """Lines have moved in the corrected text, so the error is taken from the text as written."""
    try:
        parse(layout, where)
    except FormatError as own:
        return own
    return error
