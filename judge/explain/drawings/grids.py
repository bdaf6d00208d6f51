"""Grids, with their rows and columns numbered and the cells that the input names marked."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from string import ascii_uppercase

from msgspec import Struct

from judge.drawing import COLUMNS, Cell, Grid, Role, text_width
from judge.explain.drawings.parts import (
    Record,
    coordinate_pairs,
    counts_queries,
    dimension_of,
    shown,
    stem,
)
from judge.format.expressions import Binary, Const, Each, Expr, Item, Name
from judge.format.spec import Axis, Block, Step
from judge.format.variables import Var

_MOST_ROWS = 30
_MOST_LAYERS = 5
_ROW_AND_COLUMN = (("row", "col"), ("r", "c"), ("i", "j"))
_SIZES = {("h", "w"), ("n", "m"), ("k", "l")}  # of a window, which has the bounds of a cell
_ROLES: dict[str, Role] = {"#": "wall", ".": "empty", "0": "empty"}
_MARK_ROLES: tuple[Role, ...] = ("start", "goal")


class _Board(Struct, frozen=True):
    name: str
    rows: list[list[str]]
    shape: tuple[Expr, ...]
    axes: tuple[Axis, ...] = ()


def grids(record: Record) -> Iterator[Grid]:
    for board in list(_boards(record)) or _bare_boards(record):
        cells = sum(map(len, board.rows))
        if cells < 2 or len(board.rows) > _MOST_ROWS:
            continue
        drawn = list(_layers(record, board)) if len(board.axes) == 3 else [_marked(record, board)]
        if len(drawn) <= _MOST_LAYERS and all(map(_fits, drawn)):
            yield from drawn


def _boards(record: Record) -> Iterator[_Board]:
    for step in record.scope.plain_steps():
        var = step.vars[0]
        # `A[N][3]` is a list of triples rather than a board.
        if len(var.shape) == 2 and (var.letters or not _is_narrow(step)):
            rows = [[shown(var, value) for value in row] for row in record.data[var.name]]
            yield _Board(var.name, rows, var.shape, step.axes)
    for each in record.lists:
        (var, words), *others = each.columns.items()
        if (
            isinstance(each.step, Block)
            and var.is_word
            and not (others or counts_queries(each.step))
        ):
            # `[H] S` is a grid only if a rule such as `len(S) == W` lines up its rows.
            sides = ((rule.left, rule.right) for rule in each.stated(Binary) if rule.op == "==")
            for width in (b for pair in sides for a, b in permutations(pair) if a in var.shape):
                if len({*map(len, words)}) == 1 and not width.arrays():
                    yield _Board(var.name, words, (each.count, width))
                    break


def _is_narrow(step: Step) -> bool:
    height, width = step.shape
    return isinstance(width, Const) and not isinstance(height, Const)


def _bare_boards(record: Record) -> Iterator[_Board]:
    """`H W K; [K] r c` names cells of a board that it does not print."""
    for vars in (each.numbers for each in record.lists if not counts_queries(each.step)):
        for row, column in coordinate_pairs(vars, *_ROW_AND_COLUMN[:2]):
            height, width = dimension_of(row), dimension_of(column)
            if height and width:
                rows, columns = height.value(record.data), width.value(record.data)
                if rows <= _MOST_ROWS and columns <= COLUMNS:
                    yield _Board("", [["."] * columns] * rows, (height, width))
                return


def _cell(text: str) -> Cell:
    return Cell(text, _ROLES.get(text, "plain"))


def _fits(grid: Grid) -> bool:
    assert grid.first is not None
    top, left = grid.first
    count = len(grid.rows[0])
    widest = max(text_width(cell.text) for row in grid.rows for cell in row)
    widest = max(widest, len(str(left + count - 1)))
    return len(str(top + len(grid.rows))) + 1 + count * (widest + 1) <= COLUMNS


def _items(record: Record, board: _Board) -> list[Item]:
    """The cells that the constraints name, as in `g[r][c] == 0`."""
    parts = (part for rule in record.rules for part in rule.expr.walk())
    return [part for part in parts if isinstance(part, Item) and part.name == board.name]


def _first(record: Record, board: _Board, cells: Sequence[tuple[Var, Var]]) -> tuple[int, int]:
    """The numbers of the first row and column, as the input's own coordinates count."""
    items = _items(record, board)
    if cells:
        return cells[0][0].base, cells[0][1].base
    if items:
        return items[0].bases[0], items[0].bases[1]
    top, left = (axis.first for axis in board.axes[-2:]) if board.axes else (None, None)
    # Queries may give coordinates, though no cell is marked for them.
    inner = [var for var, _ in record.scope.all_vars() if dimension_of(var) in board.shape]
    usual = int(not inner or any(var.base for var in inner))
    return usual if top is None else top, usual if left is None else left


def _layers(record: Record, board: _Board) -> Iterator[Grid]:
    height, first = int(board.axes[1].length.value(record.data)), _first(record, board, [])
    lowest = first[0] if board.axes[0].first is None else board.axes[0].first
    for number, top in enumerate(range(0, len(board.rows), height), lowest):
        rows = [list(map(_cell, row)) for row in board.rows[top : top + height]]
        yield Grid(rows, first=first, caption=f"Layer {number} of {board.name}.")


def _coordinates(record: Record, board: _Board, vars: Sequence[Var]) -> list[tuple[Var, Var]]:
    """The pairs among these that name a cell, each with its row first."""
    by_name, found = {var.name: var for var in vars}, []
    for item in _items(record, board):
        names = [part.name for part in item.subscripts if isinstance(part, Name | Each)]
        if len(names) == 2 and by_name.keys() >= set(names):
            found.append((by_name[names[0]], by_name[names[1]]))
    sides = [var for var in vars if dimension_of(var) in board.shape]
    guesses = list(coordinate_pairs(sides, *_ROW_AND_COLUMN))
    # Where x and y have the same bounds, the first is taken for the row, and the legend says so.
    guesses += [
        (a, b) if a.order < b.order else (b, a) for a, b in coordinate_pairs(sides, ("x", "y"))
    ]
    if board.shape[0] != board.shape[1]:
        guesses += [pair for pair in pairwise(sides) if tuple(map(stem, pair)) not in _SIZES]
    for guess in guesses:
        for pair in (guess, guess[::-1]):
            is_free = not any(var in taken for taken in found for var in pair)
            if is_free and tuple(map(dimension_of, pair)) == board.shape:
                found.append(pair)
    return sorted(set(found), key=lambda pair: pair[0].order)


def _marked(record: Record, board: _Board) -> Grid:
    places = {
        (row, column): [(record.data[row.name], record.data[column.name])]
        for row, column in _coordinates(record, board, record.scalars)
    }
    for each in record.lists:
        pairs = _coordinates(record, board, each.numbers)
        if len(pairs) == 1:  # two in a row are a rectangle or a move, which marks would not show
            places[pairs[0]] = list(zip(*(each.columns[var] for var in pairs[0]), strict=True))
    first = top, left = _first(record, board, list(places))
    cells = {
        (top + r, left + c): _cell(text)
        for r, row in enumerate(board.rows)
        for c, text in enumerate(row)
    }
    legend: list[tuple[Cell, str]] = []
    for k, ((row, column), named) in enumerate(places.items()):
        if not named or not cells.keys() >= set(named) or k >= len(ascii_uppercase):
            continue
        # `sx sy` is S, but `x y` or `r1 c1` have no letter of their own.
        shared = [a for a, b in zip(row.name, column.name, strict=False) if a == b and a.isalpha()]
        letters = [*"".join(shared[:1]).upper(), *ascii_uppercase]
        letter = next(each for each in letters if all(each != mark.text for mark, _ in legend))
        mark = Cell(letter, _MARK_ROLES[k] if k < 2 and not row.shape else "special")
        at = f"row {row.name}, column {column.name}"
        if not row.shape and len(named) == 1:
            at = f"row {row.name} = {named[0][0]}, column {column.name} = {named[0][1]}"
        legend.append((mark, at))
        for place in set(named):
            cells[place] = Cell(
                letter + cells[place].text.strip("" if board.name else "."), mark.role
            )
    rows = [[cells[top + r, left + c] for c in range(len(row))] for r, row in enumerate(board.rows)]
    caption = f"{board.name}, by row and column." if board.name else "The cells that are named."
    caption += " A mark stands before its cell's value." if legend and board.name else ""
    return Grid(rows, legend, first, caption)
