"""Any picture as rows of styled text, under its caption. It makes sense without the styles."""

import textwrap
from collections.abc import Iterable

from judge.drawing import COLUMNS, Graph, Grid, Intervals, Picture, Plane, Table, Tree
from judge.report.safe import one_line, printable
from judge.report.text_pictures.canvas import FAINT, Row, fits, row_text, run
from judge.report.text_pictures.graphs import graph_rows
from judge.report.text_pictures.grids import grid_rows, table_rows
from judge.report.text_pictures.plots import interval_rows, plane_rows
from judge.report.text_pictures.trees import tree_rows


def pictures_text(pictures: Iterable[Picture]) -> str:
    texts = ("".join(row_text(row) + "\n" for row in picture_rows(each)) for each in pictures)
    return "\n".join(filter(None, texts))


def picture_rows(picture: Picture) -> list[Row]:
    match picture:
        case Grid():
            rows = grid_rows(picture)
        case Graph():
            rows = graph_rows(picture)
        case Tree():
            rows = tree_rows(picture)
        case Plane():
            rows = plane_rows(picture)
        case Intervals():
            rows = interval_rows(picture)
        case Table():
            return table_rows(picture)
        case _:
            return [[(line, "")] if line else [] for line in printable(picture).split("\n")]
    if not picture.caption:
        return rows
    caption = [[run(text, FAINT)] for text in textwrap.wrap(one_line(picture.caption), COLUMNS)]
    # A picture that the terminal breaks into pieces is worse than none.
    return [*caption, [], *rows] if rows and fits(rows) else []
