"""Every small edit of a source that is worth a try, the likeliest first."""

import re

from tree_sitter import Node

from judge.source_edits import additions, operators, statements, syntax, unset, values, widths
from judge.source_edits.context import Context, Observations, Proposer
from judge.source_edits.edit import Edit
from judge.source_edits.names import Names
from judge.source_edits.syntax import Parsed
from judge.values import replace

PROPOSERS: tuple[Proposer, ...] = (
    operators.other_operator,
    operators.other_operands,
    operators.other_condition,
    values.other_constant,
    values.other_literal,
    values.other_name,
    values.other_arguments,
    additions.off_by_one,
    additions.something_missing,
    additions.reduced_sum,
    statements.other_statement,
    statements.other_keyword,
    statements.other_indentation,
    unset.initialised,
    widths.wider_type,
    widths.wider_operand,
    widths.whole_power,
)
_READS_INPUT = re.compile(
    rb"\binput\b|stdin|\bcin\b|scanf|[rR]ead(?:[lL]ine|File)|System\.in|\bnext[A-Z(]|[tT]okenizer"
)
# Where programs are not confined, "r" changed to "w" would empty one of the user's files.
_TOUCHES_FILES = re.compile(
    rb"\b(?:f?open|freopen|system|unlink\w*|writeFile\w*|[io]?fstream|File\w*|os|shutil|subprocess)\b"
)
_TEMPLATE = re.compile(r"(?i).*(?:read|scan|input|writer|print|token|next|fast).*")
# Reading the input, and classes that are pasted into every solution, are seldom at fault.
_SHARE_OF_READING, _SHARE_OF_TEMPLATE, _SHARE_OF_CLASS = 0.3, 0.02, 0.2
_PRINTS = re.compile(rb"print|\bcout\b|console\.log")
_SHARE_OF_PRINTING = 8  # in a solution that is never right


def propose(parsed: Parsed, seen: Observations) -> list[Edit]:
    context, lines = Context(parsed, Names(parsed), seen), parsed.code.split(b"\n")
    found: dict[tuple[int, bytes], Edit] = {}  # two proposers may come to the same
    for node in (each for each in parsed.nodes if not _steps_a_loop(each)):
        edits = [edit for proposer in PROPOSERS for edit in proposer(context, node)]
        line = lines[syntax.row_of(node)]
        share = _share(parsed, node, line) if edits else 0
        if seen.never_passes and _PRINTS.search(line):
            share *= _SHARE_OF_PRINTING
        for edit in edits if share else ():
            key = (edit.line, _likeness(parsed, edit))
            if key not in found or found[key].weight < edit.weight * share:
                found[key] = replace(edit, weight=edit.weight * share)
    return sorted(found.values(), key=lambda edit: -edit.weight)


def _steps_a_loop(node: Node) -> bool:
    """The `i++` of a `for`. A mistake there shows on the samples."""
    step = node.parent if syntax.parent_type(node) == "update_expression" else node
    return (
        step is not None
        and step.type == "update_expression"
        and syntax.parent_type(step) == "for_statement"
    )


def _likeness(parsed: Parsed, edit: Edit) -> bytes:
    """The line after an edit, without the blanks that mean nothing."""
    code = parsed.code
    before = code[code.rfind(b"\n", 0, edit.start) + 1 : edit.start]
    line = before + edit.text.encode() + code[edit.end : edit.end + 200].partition(b"\n")[0]
    return re.sub(rb"(?<=\S) (?=[-+])|(?<=[-+]) ", b"", line)


def _share(parsed: Parsed, node: Node, line: bytes) -> float:
    if _TOUCHES_FILES.search(line):
        return 0
    around = [a for a in syntax.ancestors(node) if a.type in syntax.FUNCTIONS | syntax.CLASSES]
    if any(_TEMPLATE.fullmatch(parsed.name_of(each)) for each in around):
        return _SHARE_OF_TEMPLATE
    if any(each.type in syntax.CLASSES and not parsed.holds_main(each) for each in around):
        return _SHARE_OF_CLASS
    is_declared = node.type.endswith("declaration")  # its type may be too narrow for the input
    return _SHARE_OF_READING if _READS_INPUT.search(line) and not is_declared else 1
