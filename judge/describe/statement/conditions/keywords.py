"""Assuming what an unread condition suggests by a keyword, where every sample bears it out.

"The fouls go chronologically" has no phrase that reads it, but it has a keyword for an order, and
the samples show which value is in order. The condition stays unread, as this is only a guess.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from judge.describe.likeness import mentioned_names, narrowed_by
from judge.describe.likeness.traits import values_shown
from judge.describe.statement.phrases.book import any_book_has
from judge.describe.statement.result import Statement
from judge.format.constructs.proposals import proposals
from judge.format.errors import FormatError
from judge.format.functions import flat
from judge.format.generating.generate import check_satisfiable
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.format.text import literal, read
from judge.format.variables import Var
from judge.values import replace

# For each cue, the starts of the proposals that it may mean. The first that the samples keep wins.
_MEANINGS = {
    "keyword_once": [r"count\(.* == 1$"],
    "keyword_present": [r"count\(.* >= 1$"],
    "keyword_border": [r"border\("],
    "keyword_tree": [r"tree\(", r"parents\("],
    "keyword_acyclic": [r"forest\(", r"dag\(", r"parents\("],
    "keyword_connected": [r"connected\("],
    "keyword_no_loop": [r"\w+ != \w+$"],
    "keyword_permutation": [r"permutation\("],
    "keyword_distinct": [r"simple\(", r"distinct\(\w+, ", r"distinct\(\w+\)"],
    "keyword_ordered": [r"increasing\(", r"sorted\(", r"decreasing\(", r"nonincreasing\("],
    "keyword_symmetric": [r"symmetric\("],
    "keyword_balanced": [r"balanced\("],
    "keyword_expression": [r"expression\("],
}
_COUNTING = ("keyword_once", "keyword_present")  # they are about a mark, such as a maze's start
_NEAR = 32  # characters between a mark and its keyword, outside a grid
_FEWEST_VALUES = 4  # in some one sample; fewer have any order or shape by chance
_FEW_KINDS = 6  # of values, in a grid whose marks the sentence does not name
_MOST_TRIED = 24  # proposals for one meaning; each takes about 10 ms

Seen = dict[Var, list[list[Any]]]  # each variable's values, in each record that holds it


class _Proposal(NamedTuple):
    line: str
    variables: list[Var]
    mark: str  # the value that it counts, if any


def with_keywords_assumed(statement: Statement) -> Statement:
    meant = [(words, cue) for words in statement.unread for cue in _cues_in(words)]
    if not (meant and statement.format and statement.samples):
        return statement
    samples = [each.input for each in statement.samples]
    format, lines = parse_format(statement.format, statement.where), list[str]()
    seen = _values(format, samples)
    offered = [*_proposals(format, seen)]
    for words, cue in meant:
        named = _named_lists(words, seen)
        fitting = [
            each.line
            for each in offered
            if (not named or {*each.variables} <= named) and _may_mean(words, cue, each, seen)
        ]
        most = None if named or cue in _COUNTING else 1
        for line in islice(_borne_out(format, samples, cue, fitting), most):
            if narrower := _kept_by(samples, format, line):
                format = narrower
                lines.append(line)
    where = "\n".join(filter(None, [statement.where, *lines]))
    return replace(statement, where=where, assumed=(*statement.assumed, *lines))


def _cues_in(words: str) -> Iterator[str]:
    if any_book_has("keyword_denied", words):
        return
    unread = words.partition('" in: ')[0]  # of a sentence that was read in part
    yield from (c for c in _MEANINGS if any_book_has(c, words if c in _COUNTING else unread))


def _values(format: Format, samples: Sequence[str]) -> Seen:
    shown = values_shown(format, [read(format, each) for each in samples])
    return {var: [flat(it) if var.shape else [it] for it in shown[var]] for var in shown}


def _proposals(format: Format, seen: Seen) -> Iterator[_Proposal]:
    def marks(var: Var) -> list[Any]:
        """The values that every record has."""
        records = seen.get(var, [])
        return sorted(set.intersection(*map(set, records))) if records else []

    if "tree(" in format.text:  # a function's binary tree has its own constraints
        return
    for line, filling in proposals(format, marks):
        if "kind" not in filling:
            variables = [each for each in filling.values() if isinstance(each, Var)]
            yield _Proposal(line, variables, filling.get("mark", ""))


def _named_lists(words: str, seen: Seen) -> set[Var]:
    lists = (each for each in seen if each.shape or len(seen[each]) >= _FEWEST_VALUES)
    return {each for each in lists if mentioned_names(words, [each.name.removesuffix("_item")])}


def _may_mean(words: str, cue: str, proposal: _Proposal, seen: Seen) -> bool:
    records = seen.get(var := proposal.variables[0], [])
    kinds = {*flat(records)}
    if (max(map(len, records), default=0) if var.shape else len(records)) < _FEWEST_VALUES:
        return False
    if cue not in _COUNTING:
        return len(kinds) > 1 and not (var.is_word and cue == "keyword_ordered")
    if len(var.shape) < 2:
        places = _places_of(proposal.mark, words) if var.choices else ()
        return any(any_book_has(cue, words[max(at - _NEAR, 0) : at + _NEAR]) for at in places)
    if any(_places_of(literal(each), words) for each in kinds):
        return bool(_places_of(proposal.mark, words))
    return cue == "keyword_once" and len(records) > 1 and len(kinds) <= _FEW_KINDS


def _places_of(mark: str, words: str) -> list[int]:
    """Where the words name a value. Signs and small letters count only in quotes."""
    text = mark.strip("\"'")
    pattern = rf"""[`'"]{re.escape(text)}[`'"]"""
    if text.isdecimal() or text.isupper():  # but not in a formula or a range
        pattern += rf"|(?<![\w{{^-])(?<![≤<=+] ){re.escape(text)}(?![A-Za-z\d}}]| [≤<]| to )"
    return [each.start() for each in re.finditer(pattern, words)]


def _borne_out(
    format: Format, samples: Sequence[str], cue: str, lines: Sequence[str]
) -> Iterator[str]:
    """The lines that the samples keep, of the first meaning that has any."""
    for meaning in _MEANINGS[cue]:
        if cue not in _COUNTING and re.search(f"(?m)^{meaning}", format.where):
            return  # the sentence may only repeat what was read
        tried = [each for each in lines if re.match(meaning, each) and each not in format.where]
        if kept := [each for each in tried[:_MOST_TRIED] if _kept_by(samples, format, each)]:
            yield from kept
            return


def _kept_by(samples: Sequence[str], format: Format, line: str) -> Format | None:
    """As `narrowed_by`, provided that inputs can still be made."""
    with suppress(FormatError):
        if narrower := narrowed_by(format, line, samples):
            check_satisfiable(narrower)
            return narrower
    return None
