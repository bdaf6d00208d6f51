"""Undoing what copying does to formulas: it repeats them, breaks lines and flattens subscripts."""

import re
import unicodedata
from collections.abc import Sequence

from judge.describe.statement.text.blocks import Block
from judge.describe.statement.text.doubled import with_scripts, without_repeats, without_token_lines
from judge.describe.statement.text.sections import Sections
from judge.values import replace

# MathJax 2 ends a line after each formula, so that "(1≤n≤9) —" goes on with ") —".
_AFTER_FORMULA = re.compile(r"\)(?:[\s.,]|$)|\s\(")
_CONTINUES = re.compile(r"[ \xa0]+\S|[).,;:'\"—]|-?th\b")
_ALONE = r"(?<![A-Za-z_\\'])"
_HAS_SUBSCRIPTS = re.compile(rf"{_ALONE}([A-Za-z])(?:[ij](?![A-Za-z])|1,\s?\1[2n])")
# A letter such as n is a subscript only after dots: "an" is also a word.
_SUBSCRIPTED = re.compile(rf"{_ALONE}([A-Za-z])(i,?j(?![A-Za-z])|[ij\d](?![A-Za-z\d]))")
_LAST = re.compile(r"((?:…|⋯|\.\.\.)\s?[,≤<≥>+]?\s?)([A-Za-z])([a-zA-Z](?:[-−]1)?)(?![A-Za-z])")
# In ai≤ai+1 the 1 belongs to the subscript, or the relation would say nothing.
_NEIGHBOUR = r"(?P<a>[A-Za-z])_\{(?P<i>[ij])\}"
_NEXT = re.compile(rf"({_NEIGHBOUR}\s?[≤<≥>≠=−-]\s?(?P=a)_\{{(?P=i))\}}(\s?[-−+]\s?1)(?!\d)")
_PREVIOUS = re.compile(rf"{_NEIGHBOUR}(\s?[-−+]\s?1)(?=\s?[≤<≥>≠=−-]\s?(?P=a)_\{{(?P=i)\}})")
# A fraction loses its bar: n(n-1)/2 is copied as n(n-1)2.
_HALF = re.compile(r"(([A-Za-z])[⋅×]?\(\2[-−+]1\))2(?!\d)")
_FLAT_BOUND = re.compile(rf"{_ALONE}([A-Za-z])1, ?\1[2n]|[≤<] ?[A-Za-z][ij] ?[≤<]")
_ITALIC = re.compile("[\U0001d400-\U0001d7ffℎ]")
_ITALIC_ALONE = re.compile(f"{_ITALIC.pattern}(?=\n([A-Za-z]))")  # and then as it is drawn
# MathJax 3 lets no formula be copied, so "n (1 ≤ n ≤ 9), the size" leaves " (), the size".
_GAP = re.compile(r"\([\s,]*\)|[a-z] \n?[ .,]")
_PARTS = ("story", "constraints", "input", "output", "remarks")
_BETWEEN_PARTS = "\n\n\0\n\n"
_LONGEST = 40_000  # characters; a longer text is no statement


def with_formulas_restored(sections: Sections) -> Sections:
    """Any other statement stays as it is. Samples are never touched."""
    parts = [
        "\n".join(b.text for b in getattr(sections, name)).replace("\0", "") for name in _PARTS
    ]
    text = copied = _BETWEEN_PARTS.join(parts)
    if not any(b.kind == "line" for b in (*sections.input, *sections.constraints)):
        return sections
    if len(text) < _LONGEST:
        is_katex = any(_upright(each) == each[1] for each in _ITALIC_ALONE.finditer(text))
        text = without_repeats(without_token_lines(_ITALIC.sub(_upright, text), is_katex))
    text = with_scripts(text)
    told = "\n".join(text.split(_BETWEEN_PARTS)[1:3])  # the constraints and the input
    is_broken = any(map(_AFTER_FORMULA.match, told.split("\n"))) and "\u200b" not in copied
    is_codeforces = any(block.text.startswith("time limit per test") for block in sections.front)
    is_flat = is_broken or is_codeforces or (_FLAT_BOUND.search(told) and "_" not in told)
    arrays = set(_HAS_SUBSCRIPTS.findall(told))

    def blocks(part: str) -> list[Block]:
        lines = part.split("\n") if part else []
        lines = _joined(lines) if is_broken or is_codeforces else lines
        return [Block("line", _restored(line, arrays) if is_flat else line) for line in lines]

    story, constraints, input, output, remarks = map(blocks, text.split(_BETWEEN_PARTS))
    return replace(
        sections, story=story, constraints=constraints, input=input, output=output, remarks=remarks
    )


def prose_of(sections: Sections) -> list[Block]:
    return [block for name in _PARTS for block in getattr(sections, name)]


def has_lost_exponents(blocks: Sequence[Block]) -> bool:
    """Whether it is copied text in which no exponent has survived."""
    is_copied = any(block.kind == "line" for block in blocks)
    return is_copied and not any(set(block.text) & set("^²³⁴⁵⁶⁷⁸⁹") for block in blocks)


def has_lost_formulas(sections: Sections) -> bool:
    """Whether it is copied text that has gaps where the input's formulas were, and no bound."""
    told = (*sections.input, *sections.constraints)
    text = "\n".join(block.text for block in told if block.kind == "line")
    return len(_GAP.findall(text)) > 1 and not re.search(r"[≤<≥>⩽]|\\[lg]e", text)


def _upright(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])


def _joined(broken: Sequence[str]) -> list[str]:
    lines: list[list[str]] = []
    for line in broken:
        if lines and lines[-1][-1].strip() and _CONTINUES.match(line):
            lines[-1].append(line)
        else:
            lines.append([line])
    return ["".join(pieces) for pieces in lines]


def _restored(line: str, arrays: set[str]) -> str:
    line = _HALF.sub(r"\1/2", line.replace("ℓ", "l"))
    line = _LAST.sub(lambda m: f"{m[1]}{m[2]}_{{{m[3]}}}" if m[2] in arrays else m[0], line)
    line = _SUBSCRIPTED.sub(lambda m: f"{m[1]}_{{{m[2]}}}" if m[1] in arrays else m[0], line)
    return _PREVIOUS.sub(r"\1_{\2\3}", _NEXT.sub(r"\1\4}", line))
