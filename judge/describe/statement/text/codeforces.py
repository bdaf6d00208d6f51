"""Cutting a Codeforces page down to its statement, whether it was saved, converted or copied."""

import re
from collections.abc import Sequence
from itertools import takewhile

from judge.describe.statement.text.blocks import Block
from judge.errors import UsageError
from judge.values import replace

_TIME_LIMIT = re.compile(r"time limit per test[:\s]*(?:\d.{0,20})?", re.IGNORECASE)
# A row of the header, or the name or the value of one: "input", "standard input", "input.txt".
_STREAM = r"(?:standard (?:in|out)put|std(?:in|out)|[\w-]{1,40}\.\w{2,3})"
_STREAM_ROW = re.compile(rf"(?:in|out)put(?: file)?[:\s]*{_STREAM}", re.IGNORECASE)
# The header of a task when a whole contest is printed.
_BARE_LIMITS = re.compile(r"(\d[\d.]{0,5} seconds?)\W{1,3}(\d{1,5} megabytes)")
_HEADER_BLOCKS = 16  # four rows; a name and its value may be two lines, with blank ones between
_FOOTER = "Codeforces (c) Copyright"


def without_page_frame(blocks: Sequence[Block]) -> list[Block]:
    """Without the menus, the footer, and the header's "input" and "output", which head nothing."""
    blocks = [*map(_with_limits_named, blocks[:_HEADER_BLOCKS]), *blocks[_HEADER_BLOCKS:]]
    starts = [i for i, block in enumerate(blocks) if _TIME_LIMIT.fullmatch(_words(block))]
    if not starts:
        return list(blocks)
    if len(starts) > 1:
        raise UsageError(f"it holds {len(starts)} problems: save or copy the page of one")
    start, end = starts[0], starts[0] + _HEADER_BLOCKS
    rest = [*_without_streams(blocks[start:end]), *blocks[end:]]
    return [*_title(blocks[:start]), *takewhile(lambda b: not _words(b).startswith(_FOOTER), rest)]


def _with_limits_named(block: Block) -> Block:
    found = _BARE_LIMITS.fullmatch(_words(block))
    return (
        replace(block, text=f"Time limit: {found[1]} / Memory limit: {found[2]}")
        if found
        else block
    )


def _words(block: Block) -> str:
    return " ".join(block.text.split())


def _title(before: Sequence[Block]) -> list[Block]:
    """Copied text has no headings. Its title is the line above the limits, below the menus."""
    shown = [block for block in before if block.text.strip()]
    if shown and shown[-1].kind == "line":
        return [Block("heading", shown[-1].text.strip())]
    return shown


def _without_streams(header: Sequence[Block]) -> list[Block]:
    shown = [i for i, block in enumerate(header) if block.text.strip() and block.kind != "pre"]
    dropped = set[int]()
    for at in range(len(shown)):
        for row in (shown[at : at + 1], shown[at : at + 2]):
            if _STREAM_ROW.fullmatch(" ".join(_words(header[i]) for i in row)):
                dropped.update(row)
    return [block for i, block in enumerate(header) if i not in dropped]
