"""Many edits in one program, for the languages in which building is the cost.

A statement or an expression with edits becomes a choice among its versions. A header before each
input says which edit is on, and how long the run may take; the files in `switches/` read it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.edit import Edit
from judge.source_edits.insertions import Insertion, declared_first, with_insertions, wrap
from judge.source_edits.syntax import Parsed, ancestors, child, is_field, parent_type

NO_EDIT = 99_999_999
_SWITCHES = Path(__file__).with_name("switches")
_CHOSEN = {"c": "judge_chosen", "java": "JudgeSwitch.chosen", "javascript": "judgeSwitch.chosen"}
_STEP = {"java": "JudgeSwitch.step();", "javascript": "judgeSwitch.step();"}
_CONSTANT = re.compile(r"\b(?:const|constexpr)\b")
_PRIMITIVE = re.compile(r"int|long|long long|ll|char|double|bool|boolean")
_MARKED_LINE = re.compile(r"/\*(edit|host) (\d+)\*/")


class Gap(NamedTuple):
    """A place between statements, where one may be added. It reads like an empty node."""

    start_byte: int
    end_byte: int
    type: str = "expression_statement"


Host = Node | Gap


@dataclass(frozen=True)
class Combined:
    text: str
    edits: Sequence[Edit]  # an edit's place here is its number in the header
    hosts: Mapping[Edit, Host]

    def blamed_for(self, lines: Collection[int], by_host: bool = False) -> set[Edit]:
        """The edits to leave out of the next try, after the compiler has named these lines.

        A template's error is told only once, so `by_host` takes an edit's neighbours with it.
        """
        text = self.text.split("\n")
        marks = [m for line in lines for m in _MARKED_LINE.findall("".join(text[line - 1 : line]))]
        own = {self.edits[int(number)] for kind, number in marks if kind == "edit"}
        hosts = {self.hosts[self.edits[int(number)]] for _, number in marks}
        hosts -= set() if by_host else {self.hosts[edit] for edit in own}
        if marks:
            return own | {edit for edit in self.edits if self.hosts[edit] in hosts}
        # An error elsewhere: some edit leaves a variable unset, or else there are too many.
        first = {edit for edit in self.edits if edit.start == self.hosts[edit].start_byte}
        statements = {edit for edit in first if self.hosts[edit].type in syntax.SIMPLE_STATEMENTS}
        return statements or set(self.edits[len(self.edits) // 2 :])


def header(number: int, seconds: float) -> bytes:
    return b"%8d%8d" % (number, seconds * 1000)


def switch_text(family: str) -> str:
    name = {"c": "switch.c", "java": "JudgeSwitch.java", "javascript": "switch.cjs"}[family]
    return (_SWITCHES / name).read_text(encoding="utf-8")


def host_of(parsed: Parsed, edit: Edit) -> Host | None:
    """The smallest part around it that can be chosen at run time. A type, say, has none."""
    is_added = edit.start == edit.end and edit.text.rstrip().endswith((";", "}"))
    inner = parsed.root.descendant_for_byte_range(edit.start, edit.end + is_added)
    if inner is None or parsed.is_compile_time(inner):
        return None
    if is_added:
        while inner.parent and inner.prev_sibling is None:
            inner = inner.parent
        return Gap(edit.start, edit.start) if parent_type(inner) in syntax.BLOCKS else None
    for node in (inner, *ancestors(inner)):
        if node.type in syntax.BLOCKS | syntax.FUNCTIONS or node.has_error:
            return None
        if node.type in syntax.SIMPLE_STATEMENTS and not is_field(node, "condition"):
            return None if parsed.may_declare(node) else node
        if _is_condition(parsed, node) or _is_lone_value(parsed, node):
            return node
    return None


def _is_condition(parsed: Parsed, node: Node) -> bool:
    owner = next((each for each in ancestors(node) if each.type not in syntax.BRACKETS), node)
    is_test = owner.type.endswith("_statement") and syntax.condition_of(owner) == node
    return is_test and not parsed.is_loop_macro(owner) and node.type not in ("true", "declaration")


def _is_lone_value(parsed: Parsed, node: Node) -> bool:
    """An expression that no simple statement holds, as in a declaration or the head of a loop."""
    above = node.parent
    if above is None or node.type in syntax.ARGUMENTS | {"initializer_list", "array_initializer"}:
        return False
    if above.type == "comma_expression" and node.type != above.type:
        owner = next(each for each in ancestors(node) if each.type.endswith("_statement"))
        return parsed.is_loop_macro(owner) and node.start_byte > owner.children[1].start_byte + 1
    if above.type in syntax.ASSIGNMENTS:
        return is_field(node, "right") and parent_type(above) == "for_statement"
    if above.type in syntax.ARGUMENTS | {"initializer_list", "array_initializer"} and node.is_named:
        node, above = above, above.parent or above
    if above.type not in syntax.DECLARATORS or not is_field(node, "value"):
        return False
    return parsed.family != "c" or not _CONSTANT.search(parsed.text(above.parent))


def combine(parsed: Parsed, edits: Sequence[Edit], hosts: Mapping[Edit, Host]) -> Combined:
    """Each version stands on a marked line of its own, so that a compiler's error names it."""
    by_host = defaultdict(list)
    for edit in edits:
        by_host[hosts[edit]].append(edit)
    numbers: dict[Edit, int] = {}
    insertions = list(_time_checks(parsed))
    for host, its in by_host.items():
        numbers |= {edit: number for number, edit in enumerate(its, len(numbers))}
        insertions += _around(parsed, host, {numbers[edit]: edit for edit in its})
    text = with_insertions(parsed, [*insertions, *_switch(parsed)])
    if parsed.family == "javascript":  # opened anew, the input would start at the header
        text = re.sub(r"""(["'`])/dev/stdin\1""", "0", text)
    return Combined(text, list(numbers), hosts)


def _around(parsed: Parsed, host: Host, edits: Mapping[int, Edit]) -> list[Insertion]:
    chosen, is_statement = _CHOSEN[parsed.family], host.type in syntax.SIMPLE_STATEMENTS
    cast = "" if isinstance(host, Gap) or is_statement else _cast(parsed, host)

    def choice(first: int, last: int) -> str:
        if first == last:
            edit, code = edits[first], parsed.code
            text = code[host.start_byte : edit.start].decode() + edit.text
            text += code[edit.end : host.end_byte].decode()
            marked = "".join(f"\n/*edit {first}*/{line}" for line in text.split("\n"))
            return f"{{{marked}\n}}" if is_statement else f"\n/*edit {first}*/{cast}({marked}\n)"
        middle = (first + last) // 2
        lower, upper = choice(first, middle), choice(middle + 1, last)
        if is_statement:
            return f"{{ if ({chosen} <= {middle}) {lower} else {upper} }}"
        return f"({chosen} <= {middle} /*host {first}*/ ? {lower} /*host {first}*/ : {upper})"

    first, last = min(edits), max(edits)
    test, mark = f"{first} <= {chosen} && {chosen} <= {last}", f"/*host {first}*/"
    if isinstance(host, Gap):
        return [(host.start_byte, 0, f"if ({test}) {choice(first, last)} {mark} ")]
    if is_statement:
        return wrap(host, f"{{ if ({test}) {choice(first, last)} else {{ {mark}", "} }")
    return wrap(host, f"({test} {mark} ? {choice(first, last)} {mark} : {cast}(", "))")


def _cast(parsed: Parsed, host: Node) -> str:
    """What gives all versions of an expression one type."""
    if not parsed.is_typed:
        return ""
    if _is_condition(parsed, host):
        return "!!"
    declarator = host.parent
    if declarator is None or declarator.type not in syntax.DECLARATORS or not declarator.parent:
        return ""
    type = parsed.field(declarator.parent, "type")
    return f"({type})" if _PRIMITIVE.fullmatch(type) else ""


def _time_checks(parsed: Parsed) -> Iterator[Insertion]:
    """Many edits make a program run forever. C has a timer; the others look at the clock."""
    for node in parsed.nodes if parsed.family in _STEP else ():
        if node.type in syntax.LOOPS | syntax.FUNCTIONS and (body := child(node, "body")):
            yield from wrap(body, f"{{ {_STEP[parsed.family]} ", " }", is_outer=True)


def _switch(parsed: Parsed) -> Iterator[Insertion]:
    """The header is read before any of the program's own code runs."""
    parts = [each for each in parsed.root.named_children if "comment" not in each.type]
    if parsed.family == "java":
        yield len(parsed.code), 2, "\n" + switch_text("java")
        for each in filter(parsed.holds_main, parts):
            yield (child(each, "body") or each).start_byte + 1, 0, " static { JudgeSwitch.read(); }"
        return
    if parsed.family == "c":
        yield declared_first(parsed, "extern long judge_chosen;")
    else:
        first = next(each for each in parts if not each.type.startswith("hash_bang"))
        yield first.start_byte, -1, switch_text("javascript")
