"""Where points on a plane, and intervals on a line, go in an SVG picture."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from judge.drawing import Intervals, Plane, number_text
from judge.report.html.graph_layout import LETTER, frame

_SIDE = 400
_LARGEST_STEP = 44
_MOST_RULES = 16  # a plane with more whole numbers has lines at its extremes only
_ROW = 24


class Plot(Struct, frozen=True):
    """Points are complex numbers: x + yj. A text is centred on its point."""

    rules: list[tuple[complex, complex]]
    ticks: list[tuple[complex, str]]
    bars: list[tuple[complex, complex]]  # with a dot at each end; a point is one of no length
    labels: list[tuple[complex, str]]

    @property
    def frame(self) -> tuple[complex, complex]:
        ends = [(end, "") for line in self.rules for end in line]
        return frame([*ends, *self.ticks, *self.labels], margin=14)


def plane_plot(plane: Plane) -> Plot:
    if not plane.points:
        return Plot([], [], [], [])
    xs, ys, _ = zip(*plane.points, strict=True)
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    extent = Fraction(max(right - left, top - bottom) or 1)
    is_ruled = extent <= _MOST_RULES and all(value % 1 == 0 for value in xs + ys)
    scale = min(_SIDE / extent, Fraction(_LARGEST_STEP)) if is_ruled else _SIDE / extent

    def at(x: int | Fraction, y: int | Fraction) -> complex:
        return complex((x - left) * scale, (bottom - y) * scale)

    across = range(int(left), int(right) + 1) if is_ruled else sorted({left, right})
    up = range(int(bottom), int(top) + 1) if is_ruled else sorted({bottom, top})
    rules = [(at(x, bottom) + 10j, at(x, top) - 10j) for x in across]
    rules += [(at(left, y) - 10, at(right, y) + 10) for y in up]
    ticks = _spaced([(at(x, bottom) + 24j, number_text(x)) for x in across])
    ticks += _spaced([(_beside(at(left, y), text := number_text(y), -16), text) for y in up])
    # Points that would cover each other share one label.
    names: dict[complex, list[str]] = defaultdict(list)
    for x, y, name in plane.points:
        near = (place for place in names if abs(place - at(x, y)) < 12)
        text = name if is_ruled else f"{name} ({number_text(x)}, {number_text(y)})"
        names[next(near, at(x, y))].append(text)
    labels = [(_beside(p - 11j, t := ", ".join(here), 5), t) for p, here in names.items()]
    return Plot(rules, ticks, [(at(x, y),) * 2 for x, y, _ in plane.points], labels)


def intervals_plot(drawn: Intervals) -> Plot:
    step = min(_LARGEST_STEP, 1.5 * _SIDE / max(len(drawn.ticks), 1))
    right, floor = step * (len(drawn.ticks) - 1), _ROW * len(drawn.spans) * 1j
    rules = [(step * k - 12j, step * k + floor - 10j) for k in range(len(drawn.ticks))]
    ticks = _spaced([(step * k + floor, tick) for k, tick in enumerate(drawn.ticks)])
    bars, labels = [], []
    for row, (low, high, label) in enumerate(drawn.spans):
        bars.append((complex(step * low, _ROW * row), complex(step * high, _ROW * row)))
        labels.append((_beside(complex(right, _ROW * row), label, 20), label))
    return Plot(rules, ticks, bars, labels)


def _beside(point: complex, text: str, gap: int) -> complex:
    """Where to centre a text so that it starts `gap` right of the point, or ends that far left."""
    half = LETTER * len(text) / 2
    return point + gap + (half if gap > 0 else -half)


def _spaced(ticks: list[tuple[complex, str]]) -> list[tuple[complex, str]]:
    """The labels, without those that would run into the one before."""
    kept = ticks[:1]
    for point, text in ticks[1:]:
        apart, room = point - kept[-1][0], LETTER * (len(text) + len(kept[-1][1]) + 1) / 2
        if abs(apart.real) >= room or abs(apart.imag) >= 14:
            kept.append((point, text))
    return kept
