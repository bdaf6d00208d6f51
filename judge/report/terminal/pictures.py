"""Pictures in the terminal's colours."""

import sys

from judge.drawing import Picture
from judge.report.terminal.lines import Line, Prose, Span
from judge.report.text_pictures.pictures import picture_rows
from judge.report.writing import encodable

_ASCII_JOINTS = str.maketrans("│┌┐└├┤┬┴┼", "|++++++++")


def picture_lines(picture: Picture) -> list[Line]:
    if isinstance(picture, str) and "\n" not in picture:
        return [Prose(picture)]  # one line is a sentence; several may be a drawing
    joints = {} if encodable("┼", sys.stdout) == "┼" else _ASCII_JOINTS
    return [
        [Span(text.translate(joints), style) for text, style in row]
        for row in picture_rows(picture)
    ]
