"""Assuming what an unread condition suggests by a keyword, where every sample bears it out.

"The fouls go chronologically" has no phrase that reads it, but it has a keyword for an order, and
the samples show which value is in order. The condition stays unread, as this is only a guess.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from judge.describe.likeness import mentioned_names
from judge.describe.statement.phrases.book import any_book_has
from judge.describe.statement.result import Statement
from judge.format.constructs.proposals import proposals
from judge.format.errors import FormatError
from judge.format.functions import flat
from judge.format.generating.generate import check_satisfiable
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.format.text import is_readable, literal, read, values_by_variable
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
_FEWEST_VALUES = 4  # in some one sample; fewer have any order or shape by chance
_FEW_KINDS = 6  # of values, in a grid whose marks the sentence does not name
_MOST_TRIED = 24  # proposals for one meaning; each takes about 10 ms

Seen = dict[Var, list[list[Any]]]  # each variable's values, in each record that holds it


class _Proposal(NamedTuple):
    line: str
    variables: list[Var]
    mark: str  # the value that it counts, if any


def with_keywords_assumed(statement: Statement) -> Statement:
    meant = [
        (words, meanings)
        for words in statement.unread
        for cue, meanings in _MEANINGS.items()
        if any_book_has(cue, words if cue == "keyword_once" else _unread_part(words))
        and not any_book_has("keyword_denied", words)
    ]
    if not (meant and statement.format and statement.samples):
        return statement
    samples = [each.input for each in statement.samples]
    format, lines = parse_format(statement.format, statement.where), list[str]()
    seen = _values(format, samples)
    offered = [*_proposals(format, seen)]
    for words, meanings in meant:
        fitting = [each.line for each in offered if _may_mean(words, each, seen)]
        for line in _borne_out(format, samples, meanings, fitting):
            if narrower := _kept_by(samples, format, line):
                format = narrower
                lines.append(line)
    where = "\n".join(filter(None, [statement.where, *lines]))
    return replace(statement, where=where, assumed=(*statement.assumed, *lines))


def _borne_out(
    format: Format, samples: Sequence[str], meanings: Sequence[str], lines: Sequence[str]
) -> list[str]:
    """The first of the lines that the samples keep; of those that count a mark, each."""
    for meaning in meanings:
        is_count = meaning.startswith("count")
        if not is_count and re.search(f"(?m)^{meaning}", format.where):
            break  # the sentence may only repeat what was read
        tried = [each for each in lines if re.match(meaning, each) and each not in format.where]
        kept = (each for each in tried[:_MOST_TRIED] if _kept_by(samples, format, each))
        if found := [*islice(kept, None if is_count else 1)]:
            return found
    return []


def _unread_part(words: str) -> str:
    """Where a sentence was read in part, its other words are quoted before it."""
    return words.partition('" in: ')[0]


def _values(format: Format, samples: Sequence[str]) -> Seen:
    seen: Seen = {}
    for sample in samples:
        for var, value in values_by_variable(format.top, read(format, sample)):
            seen.setdefault(var, []).append(flat(value) if var.shape else [value])
    return seen


def _proposals(format: Format, seen: Seen) -> Iterator[_Proposal]:
    def marks(var: Var) -> list[Any]:
        """The values that every record has."""
        records = seen.get(var, [])
        return sorted(set.intersection(*map(set, records))) if records else []

    for line, filling in proposals(format, marks):
        if "kind" not in filling:
            variables = [each for each in filling.values() if isinstance(each, Var)]
            yield _Proposal(line, variables, filling.get("mark", ""))


def _may_mean(words: str, proposal: _Proposal, seen: Seen) -> bool:
    records = seen.get(var := proposal.variables[0], [])
    lists = [each for each in seen if each.shape or len(seen[each]) >= _FEWEST_VALUES]
    named = [each for each in lists if mentioned_names(words, [each.name.removesuffix("_item")])]
    if named and not {*proposal.variables} <= {*named}:
        return False
    if (max(map(len, records), default=0) if var.shape else len(records)) < _FEWEST_VALUES:
        return False
    if not proposal.line.startswith("count("):
        return len({*flat(records)}) > 1
    if not (var.choices or len(var.shape) == 2):
        return False
    if _names_mark(words, proposal.mark):
        return True
    kinds = {*flat(records)}
    names_none = not any(_names_mark(words, literal(each)) for each in kinds)
    is_grid = len(var.shape) == 2 and len(records) > 1 and len(kinds) <= _FEW_KINDS
    return names_none and is_grid and proposal.line.endswith("== 1")


def _names_mark(words: str, mark: str) -> bool:
    """A sign counts only in quotes, and a number not in a formula."""
    text = re.escape(mark.strip("\"'"))
    is_quoted = re.search(rf"""[`'"]{text}[`'"]""", words)
    bare = rf"(?<![\w{{^-])(?<![≤<=+] ){text}(?![A-Za-z\d}}])(?! [≤<])"
    return bool(is_quoted or (text.isalnum() and re.search(bare, words)))


def _kept_by(samples: Sequence[str], format: Format, line: str) -> Format | None:
    try:
        narrower = parse_format(format.text, f"{format.where}\n{line}")
        if all(is_readable(narrower, each) for each in samples):
            check_satisfiable(narrower)
            return narrower
    except FormatError:
        pass
    return None
