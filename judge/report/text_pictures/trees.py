"""A tree with its root on top, or as an indented outline if that is too wide or too tall."""

from collections.abc import Iterator

from judge.drawing import Tree, Vertex
from judge.report.text_pictures.canvas import (
    LABEL,
    NOTE,
    VERTEX,
    Canvas,
    Row,
    fits,
    run,
    width,
)

_NO_CHILD = Tree(Vertex("·"))
_GAP = 3  # between neighbouring subtrees
_MOST_LINES = 30


def tree_rows(tree: Tree) -> list[Row]:
    canvas = Canvas()
    _draw(canvas, tree, 0, 0)
    lines = canvas.rows()
    return lines if fits(lines) and len(lines) <= _MOST_LINES else list(_outline(tree, "", ""))


def _draw(canvas: Canvas, tree: Tree, row: int, left: int) -> tuple[int, int]:
    """Draw from the column `left` on. Gives the root's column, and the last one that is used."""
    name, note, label = tree.root.name, tree.root.note, tree.label and f"({tree.label})"
    columns, start = [], left + (max(width(name), width(label)) - 1) // 2
    right = start - _GAP - 1
    for child in tree.children:
        column, right = _draw(canvas, child or _NO_CHILD, row + 3, right + _GAP + 1)
        columns.append(column)
    middle = (columns[0] + columns[-1]) // 2 if columns else start
    # A row that stays empty is left out, as the labels' is in a tree that has none.
    canvas.centre(row, middle, label, LABEL)
    canvas.centre(row + 1, middle, name, VERTEX)
    after = middle + width(name) // 2 + 2
    canvas.put(row + 1, after, note, NOTE)
    if len(columns) == 1:
        canvas.put(row + 2, middle, "│")
    elif columns:
        canvas.put(row + 2, columns[0], f"┌{'─' * (columns[-1] - columns[0] - 1)}┐")
        for column in columns[1:-1]:
            canvas.put(row + 2, column, "┬")
        canvas.put(row + 2, middle, "┼" if middle in columns else "┴")
    return middle, max(right, middle + width(label) // 2, after + width(note) - (1 if note else 2))


def _outline(tree: Tree, lead: str, margin: str) -> Iterator[Row]:
    label, note = tree.label and f"({tree.label}) ", tree.root.note and f" {tree.root.note}"
    texts = ((label, LABEL), (tree.root.name, VERTEX), (note, NOTE))
    yield [run(lead), *(run(text, style) for text, style in texts)]
    for k, child in enumerate(tree.children, 1):
        joint, rail = ("└ ", "  ") if k == len(tree.children) else ("├ ", "│ ")
        yield from _outline(child or _NO_CHILD, margin + joint, margin + rail)
