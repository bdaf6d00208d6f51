"""Every small edit of a source that is worth a try, the likeliest first."""

import re

from tree_sitter import Node

from judge.source_edits import (
    additions,
    omissions,
    operators,
    statements,
    syntax,
    unset,
    values,
    widths,
)
from judge.source_edits.context import Context, Observations, Proposer
from judge.source_edits.edit import Edit
from judge.source_edits.names import Names
from judge.source_edits.places import PRINTS, READS_INPUT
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
    additions.missing_term,
    additions.other_order,
    omissions.missing_reset,
    omissions.missing_output,
    omissions.special_case,
    omissions.further_test,
    statements.other_statement,
    statements.other_keyword,
    statements.other_indentation,
    unset.initialised,
    widths.wider_type,
    widths.longer_arrays,
    widths.wider_operand,
    widths.whole_power,
)
# These may bring code into play that the failing inputs do not reach.
_MOVERS = (statements.other_indentation, omissions.missing_output)
# Where programs are not confined, "r" changed to "w" would empty one of the user's files.
_TOUCHES_FILES = re.compile(
    r"\b(?:f?open|freopen|system|unlink\w*|writeFile\w*|[io]?fstream|File\w*|os|shutil|subprocess)\b"
)
_TEMPLATE = re.compile(r"(?i).*(?:read|scan|input|writer|print|token|next|fast).*")
# Reading the input, and classes that are pasted into every solution, are seldom at fault.
_SHARE_OF_READING, _SHARE_OF_TEMPLATE, _SHARE_OF_CLASS = 0.3, 0.02, 0.2
_LOGS = re.compile(r"(?:std::)?c(?:err|log)\b|fprintf\s*\(\s*stderr|print\(.*stderr|System\.err\b")
_STATEMENTS = ("_statement", "declaration", "elif_clause", "for_range_loop")
_SHARE_OF_PRINTING = 8  # in a solution that is never right


def propose(parsed: Parsed, seen: Observations) -> list[Edit]:
    context, lines = Context(parsed, Names(parsed), seen), parsed.code.decode().split("\n")
    found: dict[tuple[int, bytes], Edit] = {}  # two proposers may come to the same
    for node in (each for each in parsed.nodes if not _steps_a_loop(each)):
        reached = _reached(parsed, node, seen)
        edits = [
            edit for each in (PROPOSERS if reached else _MOVERS) for edit in each(context, node)
        ]
        line = lines[syntax.row_of(node)]
        share = _share(parsed, node, line) * max(reached, 0.2) if edits else 0
        if seen.never_passes and PRINTS.search(line):
            share *= _SHARE_OF_PRINTING
        for edit in edits if share else ():
            key = (edit.line, _likeness(parsed, edit))
            if key not in found or found[key].weight < edit.weight * share:
                found[key] = replace(edit, weight=edit.weight * share)
    return sorted(found.values(), key=lambda edit: -edit.weight)


def _reached(parsed: Parsed, node: Node, seen: Observations) -> float:
    """The share of the failing inputs whose output may depend on this code."""
    around = (node, *syntax.ancestors(node))
    for each in (each for each in around if each.type == "expression_statement"):
        if _LOGS.match(parsed.text(each)) or parsed.macros.only_logs(parsed.first_word(each)):
            return 0
    if node.type in syntax.FUNCTIONS and (body := syntax.child(node, "body")):
        around = (*body.named_children[:1], *around)
    statements = (each for each in around if each.type.endswith(_STATEMENTS))
    lines = (syntax.row_of(each) + 1 for each in statements if each.type not in syntax.BLOCKS)
    return next((seen.reached[line] for line in lines if line in seen.reached), 1)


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


def _share(parsed: Parsed, node: Node, line: str) -> float:
    if _TOUCHES_FILES.search(line):
        return 0
    around = [a for a in syntax.ancestors(node) if a.type in syntax.FUNCTIONS | syntax.CLASSES]
    if any(_TEMPLATE.fullmatch(parsed.name_of(each)) for each in around):
        return _SHARE_OF_TEMPLATE
    if any(each.type in syntax.CLASSES and not parsed.holds_main(each) for each in around):
        return _SHARE_OF_CLASS
    is_declared = node.type.endswith("declaration")  # its type may be too narrow for the input
    return _SHARE_OF_READING if READS_INPUT.search(line) and not is_declared else 1
