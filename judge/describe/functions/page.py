"""The parts of a LeetCode or Programmers statement: its story, constraints and examples."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Any

from msgspec import Struct

from judge.describe.statement.text.blocks import Block, blocks_of
from judge.values import replace

_INVISIBLE = re.compile("[\u200b\ufeff`]")
_LABEL = re.compile(r"\W*(Input|Output|Explanation|Example ?\d*|Constraints)\b[*:]*(?: |$)")
_ASSIGNED = re.compile(r"[\s,;]*([A-Za-z_]\w*)\s*=\s*")
_NUMBERED = re.compile(r"\d+\. [A-Z][^.]*$")  # a title
_LEETCODE_END = re.compile(
    r"(?i)\W*(follow[ -]?up|solutions?$|hint \d|seen this|accepted$|topics$)"
)
_KOREAN_LIMITS = re.compile(r"\W*(제한 ?(사항|조건)|제약 ?(사항|조건)|입력 형식)\W*$")
_KOREAN_EXAMPLES = re.compile(r"\W*(입출력 ?예[제시]?|예제 입출력)\W*$")
_KOREAN_NEXT = re.compile(r"\W*(입출력 ?예|예제|출력 형식|테스트 케이스 구성|출처)")
_FLAT_POWER = re.compile(
    r"(?<![\w.'\"])(?<!\d,)(?:(10)([3-9]|1[0-8]|100)|(2)(?!5[056])([1-6]\d))(?![\w'\"]|[.,]\d)"
)
_NO_VALUE = object()
FIRST_K = re.compile(r"\d+, \w+ = \[[^\]\n]*\]")  # as in `2, nums = [1,2,_]`


class Example(Struct, frozen=True):
    arguments: tuple[Any, ...]  # for a class, the list of calls and the list of their arguments
    answer: str | None  # None if the statement shows it in a way that cannot be compared


class Page(Struct, frozen=True):
    site: str
    title: str
    story: list[str]
    constraints: list[str]
    names: tuple[str, ...]  # of the parameters; none for a class that is driven by calls
    examples: list[Example]
    explanations: str = ""

    def fitted_to(self, parameters: Sequence[str]) -> "Page":
        """Some tables of examples have another order than the function has, or other names."""
        if not parameters or len(parameters) != len(self.names):
            return self
        if sorted(parameters) == sorted(self.names):
            return self._in_order_of(parameters)
        return self._renamed_as(parameters)

    def _renamed_as(self, parameters: Sequence[str]) -> "Page":
        """A column that the text never names is the parameter in its place, if that is named."""
        words = set(re.findall(r"[A-Za-z_]\w*", " ".join(self.story + self.constraints), re.ASCII))
        meant = (
            new if old not in words and new in words - {*self.names} else old
            for old, new in zip(self.names, parameters, strict=True)
        )
        return replace(self, names=tuple(meant))

    def _in_order_of(self, parameters: Sequence[str]) -> "Page":
        columns = [*map(self.names.index, parameters)]
        examples = [
            replace(each, arguments=tuple(each.arguments[k] for k in columns))
            for each in self.examples
        ]
        return replace(self, names=tuple(parameters), examples=examples)


def page_of(blocks: Sequence[Block]) -> Page | None:
    """None for a statement of any other kind."""
    lines = [
        " ".join(_INVISIBLE.sub("", line).split()) if block.kind == "paragraph" else line.strip()
        for block in _with_lists_restored(blocks)
        for line in _INVISIBLE.sub("", block.text).replace("\xa0", " ").split("\n")
    ]
    lines = list(filter(None, lines))
    headings = (b.text.strip() for b in blocks if b.kind == "heading" and "\n" not in b.text)
    title = next(headings, "")[:100]
    page = _leetcode(lines, title)
    if page and all(block.kind == "line" for block in blocks):
        return replace(page, constraints=_with_exponents_restored(page.constraints))
    return page or _programmers(lines, title)


def _with_exponents_restored(constraints: list[str]) -> list[str]:
    """A browser copies 10^5 as 105, and 2^31 as 231. LeetCode has no such bounds of its own."""
    if any("^" in each for each in constraints):
        return constraints
    return [_FLAT_POWER.sub(r"\1\3^\2\4", each) for each in constraints]


def _with_lists_restored(blocks: Sequence[Block]) -> Iterator[Block]:
    """In Markdown, an item of an HTML list that is indented after a blank line is code."""
    for block in blocks:
        is_item = block.kind == "pre" and block.text.lstrip().startswith("<li>")
        yield from blocks_of(f"<div><ul>{block.text}</ul></div>") if is_item else [block]


def json_text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _leetcode(lines: list[str], title: str) -> Page | None:
    parts: list[tuple[str, list[str]]] = [("story", [])]
    for line in lines:
        if label := _LABEL.match(line):
            parts.append((label[1].split()[0], [line[label.end() :]]))
        elif len(parts) > 1 and _LEETCODE_END.match(line):
            parts.append(("other", []))
        else:
            parts[-1][1].append(line)
    names: tuple[str, ...] | None = None
    examples = []
    for (label_of, given), (next_label, shown) in pairwise(parts):
        found = (
            _arguments("\n".join(given)) if (label_of, next_label) == ("Input", "Output") else None
        )
        if found and (names is None or len(found[0]) == len(names)):
            names = found[0] if names is None else names
            examples.append(Example(found[1], _answer(shown)))
    if names is None:
        return None

    def under(label: str) -> list[str]:
        return [line for each, some in parts if each == label for line in some if line]

    explanations = " ".join(under("Explanation"))
    story = [line for line in under("story") if line != title and not _NUMBERED.match(line)]
    return Page("leetcode", title, story, under("Constraints"), names, examples, explanations)


def _arguments(text: str) -> tuple[tuple[str, ...], tuple[Any, ...]] | None:
    """Of `nums = [1,2], k = 3`, or of the two lists that drive a class."""
    text, names, values, at = text.strip(), [], [], 0
    decode = json.JSONDecoder(strict=False).raw_decode
    with suppress(ValueError, RecursionError):
        if text.startswith('["'):
            calls, at = decode(text)
            given, _ = decode(text[at:].lstrip(", \n"))
            is_text = all(isinstance(each, str) and each.isidentifier() for each in calls)
            are_lists = isinstance(given, list) and all(isinstance(each, list) for each in given)
            return (
                ((), (calls, given)) if is_text and are_lists and len(calls) == len(given) else None
            )
        while assigned := _ASSIGNED.match(text, at):
            value, at = decode(text, assigned.end())
            names.append(assigned[1])
            values.append(value)
        if names and not text[at:].partition("\n")[0].strip(" .,"):
            return tuple(names), tuple(values)
    return None


def _answer(lines: list[str]) -> str | None:
    """Its lines run on to the next label, so other text may follow on a later one."""
    text = "\n".join(lines).strip()
    if counted := FIRST_K.match(text):
        return counted[0]
    with suppress(ValueError, RecursionError):
        value, at = json.JSONDecoder().raw_decode(text)
        if not text[at:].partition("\n")[0].strip():
            return json_text(value)
    return None


def _programmers(lines: list[str], title: str) -> Page | None:
    for start in (k for k, line in enumerate(lines) if _KOREAN_EXAMPLES.match(line)):
        below = lines[start + 1 :]
        header, *rows = [*takewhile(bool, map(_cells, below))] or _printed_table(below)
        names = tuple(header[:-1])
        examples = [*_table_examples(rows, len(header))]
        if examples and names and all(re.fullmatch(r"[A-Za-z_]\w*", name) for name in names):
            limits = next((k for k in range(start) if _KOREAN_LIMITS.match(lines[k])), start)
            stated = [*takewhile(lambda it: not _KOREAN_NEXT.match(it), lines[limits + 1 : start])]
            return Page("programmers", title, lines[:limits], stated, names, examples)
    return None


def _cells(line: str) -> list[str]:
    """A table's row, as a page has it or as a browser copies it."""
    cells = [cell.strip() for cell in re.split("[¦\t]", line.rstrip(" ¦"))]
    return cells if len(cells) > 1 else []


def _printed_table(lines: list[str]) -> list[list[str]]:
    """In a PDF only blanks part the cells. The table ends at the first row that is not whole."""
    if not (lines and re.search(r"(?i) (result|return|answer)$", lines[0])):
        return [[]]
    table = [lines[0].split()]
    for line in lines[1:]:
        row: list[str] = []
        for word in line.split():  # a cell goes on until it is a value
            if row and _cell_value(row[-1]) is _NO_VALUE:
                row[-1] += f" {word}"
            else:
                row.append(word)
        if len(row) != len(table[0]) or _cell_value(row[-1]) is _NO_VALUE:
            break
        table.append(row)
    return table


def _table_examples(rows: list[list[str]], width: int) -> Iterator[Example]:
    for row in rows:
        *given, answer = map(_cell_value, row)
        # Some older tasks write a string without its quotes.
        given = [
            cell if value is _NO_VALUE and re.fullmatch("[A-Za-z]+", cell) else value
            for cell, value in zip(row, given, strict=False)
        ]
        if len(row) == width and _NO_VALUE not in given:
            yield Example(tuple(given), None if answer is _NO_VALUE else json_text(answer))


def _cell_value(cell: str) -> Any:
    cell = cell.replace("“", '"').replace("”", '"')
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(cell)  # older tasks have 'a' and True
        if not isinstance(value, tuple):  # 1,000
            return json.loads(json.dumps(value))
    return _NO_VALUE
