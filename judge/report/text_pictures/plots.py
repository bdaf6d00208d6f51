"""Points on a plane, and intervals on a line."""

from collections import defaultdict
from fractions import Fraction

from judge.drawing import COLUMNS, Intervals, Plane, number_text
from judge.report.text_pictures.canvas import FAINT, LABEL, VERTEX, Canvas, Row, flowed, run, width

_ACROSS, _UP = 16, 12  # the most steps of the lattice
_STEP = 3  # columns between two of its dots
_WIDEST_TICK = 6


def plane_rows(plane: Plane) -> list[Row]:
    if not plane.points:
        return []
    xs, ys, _ = zip(*plane.points, strict=True)
    left, bottom = min(xs), min(ys)
    # One scale for both axes, so that the shape is kept.
    unit = max(Fraction(max(xs) - left) / _ACROSS, Fraction(max(ys) - bottom) / _UP)
    is_exact = not unit or (unit <= 1 and all(value % 1 == 0 for value in xs + ys))
    unit = Fraction(1) if is_exact else unit
    names = defaultdict(list)
    for x, y, name in plane.points:
        names[round((x - left) / unit), round((y - bottom) / unit)].append(name)
    across, up = (max(place[axis] for place in names) for axis in (0, 1))
    x_ticks, y_ticks = {0: left, across: max(xs)}, {0: bottom, up: max(ys)}
    if is_exact:
        x_ticks |= {k: left + k for k in range(across)}
        y_ticks |= {k: bottom + k for k in range(up)}
    canvas = Canvas()
    for k in range(up + 1):
        label = f"{number_text(y_ticks[k]) if k in y_ticks else ''} │"
        canvas.put(-k, -1 - len(label), label, FAINT)
        # Dots only where each is a whole point, since they would make a rounded place look exact.
        canvas.put(-k, 0, "·".ljust(_STEP) * across * is_exact + "·" * is_exact, FAINT)
    canvas.put(1, -2, "└" + "─" * (_STEP * across + 2), FAINT)
    canvas.ruler(2, ((_STEP * k, number_text(x)) for k, x in x_ticks.items()), FAINT)
    for (x, y), here in names.items():
        canvas.centre(-y, _STEP * x, here[0] if len(here) == 1 else "*", VERTEX)
    keys: list[Row] = [
        [run(name, VERTEX), run(f" ({number_text(x)}, {number_text(y)})")]
        for x, y, name in plane.points
    ]
    keys += [[run("* several points", FAINT)]] * (len(names) < len(plane.points))
    keys += [[run("Places are rounded.", FAINT)]] * (not is_exact)
    return [*canvas.rows(), [], *flowed(keys, "   ")]


def interval_rows(drawn: Intervals) -> list[Row]:
    if not (drawn.ticks and drawn.spans):
        return []
    canvas, last = Canvas(), len(drawn.ticks) - 1
    taken = max(width(label) for _, _, label in drawn.spans) + width(drawn.ticks[0]) // 2 + 4
    step = max(1, min(_WIDEST_TICK, (COLUMNS - taken) // max(last, 1)))
    for row, (low, high, label) in enumerate(drawn.spans):
        bar = f"├{'─' * (step * (high - low) - 1)}┤" if low < high else "│"
        canvas.put(row, step * low, bar, LABEL)
        canvas.put(row, step * last + 3, label)
    row = len(drawn.spans)
    canvas.put(row, 0, ("─" * (step - 1)).join("┬" * len(drawn.ticks)), FAINT)
    canvas.ruler(row + 1, ((step * k, tick) for k, tick in enumerate(drawn.ticks)), FAINT)
    return canvas.rows()
