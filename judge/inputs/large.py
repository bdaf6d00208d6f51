"""The large stage: a few middle sizes, then each bound at its ends, alone and together."""

from collections.abc import Iterator
from dataclasses import replace

from judge.inputs.spec import Format, Var
from judge.inputs.style import End, Shape, Style
from judge.inputs.values import UNIFORM, Spread

FULL_SIZE = 2_000_000  # values; a format that allows more is taken only this far
_MIDDLE_SIZES = (200, 600, 2_000, 6_000, 20_000, 60_000)
_MIN, _MAX = Spread("min"), Spread("max")
Named = tuple[str, Style]


def large_styles(format: Format) -> list[Named]:
    """The same list for every seed, smallest first, each with a name for reports."""
    variables = format.variables()
    dimensions = [v for v in variables if v.role in ("length", "range") or v.forces_length]
    highest: dict[str, End] = {var.name: "high" for var in dimensions}
    full = Style(FULL_SIZE, highest, UNIFORM, UNIFORM)
    styles = [(f"about {size:,} values", Style(size)) for size in _MIDDLE_SIZES if dimensions]
    has_graph = any(step.graph for step in format.steps())
    # Faults of size alone, such as a short buffer, often show at a fraction of the cost.
    for size in (3_000, 30_000) if dimensions else ():
        middle = Style(size, highest if len(dimensions) == 1 else {}, UNIFORM, UNIFORM)
        variations = [*_contents(format, middle), *(_shapes(middle) if has_graph else ())]
        styles += [(f"about {size:,} values, {name}", style) for name, style in variations]
    styles += _corners(dimensions, full)
    if has_graph:
        styles += _graphs(format, full)
    else:
        styles += [(f"largest, {name}", style) for name, style in _contents(format, full)]
    return styles


def sized_styles(format: Format) -> list[Named]:
    """The styles of the largest inputs. They scale down with their `size`."""
    return [(name, style) for name, style in large_styles(format) if style.size == FULL_SIZE]


def _corners(dimensions: list[Var], full: Style) -> Iterator[Named]:
    names = list(dict.fromkeys(var.name for var in dimensions))
    extreme = replace(full, spread=_MAX, scalars=_MAX, stretched=True)
    if names:
        yield "smallest, highest values", replace(extreme, ends=dict.fromkeys(names, "low"))
    for name in names[:4] if len(names) > 1 else ():
        ends: dict[str, End] = {**full.ends, name: "low"}
        yield f"largest but for {name}", replace(full, ends=ends)
        yield f"largest but for {name}, highest values", replace(extreme, ends=ends, density=0)


def _contents(format: Format, base: Style) -> Iterator[Named]:
    """The extremes of whatever this format's inputs hold."""
    values = [var for var in format.variables() if var.role in ("value", "index")]
    repeated = [v for v in values if v.shape or v.name not in format.top.vars]
    numbers = any(not var.choices for var in repeated)
    scalars = any(var.role == "value" and not var.choices for var in values if var not in repeated)
    cells = any(len(var.choices) - len(var.counts) > 1 for var in repeated)
    far = replace(base, stretched=True)
    yield "random", replace(base, density=0.3 if cells and not numbers else None)
    yield "highest values", replace(far, spread=_MAX, scalars=_MAX, density=0)
    if numbers or scalars:
        yield "lowest values", replace(far, spread=_MIN, scalars=_MIN, density=1)
        yield "extreme values", replace(base, spread=Spread("ends"), scalars=Spread("ends"))
        yield "counts at their caps", replace(far, scalars=Spread("log"))
    if numbers and scalars:
        yield "low values, high scalars", replace(base, spread=Spread("near"), scalars=_MAX)
    if numbers:
        yield "ascending", replace(far, direction=1)
        yield "descending", replace(base, direction=-1)
    if cells:
        yield "sparse", replace(far, density=0.15)
    kinds = max((len(b.bodies) for s in format.top.scopes() for b in s.blocks()), default=1)
    for kind in range(kinds) if kinds > 1 else ():
        yield f"mostly kind {kind + 1}", replace(far, kind=kind, spread=Spread("top"))


def _shapes(base: Style) -> Iterator[Named]:
    shapes: tuple[Shape, ...] = ("path", "star", "dense", "parallel")
    for shape in shapes:
        for name, spread in (("lowest", _MIN), ("highest", _MAX), ("random", UNIFORM)):
            style = replace(base, shape=shape, spread=spread, stretched=name != "random")
            yield f"{shape}, {name} values", style


def _graphs(format: Format, full: Style) -> Iterator[Named]:
    step = next(step for step in format.steps() if step.graph)
    assert step.graph is not None
    vertices, edges = step.graph.last.names(), step.shape[0].names()
    own_count = [name for name in edges if name not in vertices]
    spine: dict[str, End] = {**full.ends, **dict.fromkeys(own_count, "spine")}
    dense: dict[str, End] = {**full.ends, **dict.fromkeys(vertices, "dense")}
    ends = {"path": spine, "star": spine}
    if own_count:
        ends |= {"dense": dense} | ({"parallel": dict(full.ends)} if step.graph.repeats else {})
    weighted = any(var.role == "value" for var in format.variables())
    for name, style in _shapes(full):
        if style.shape in ends and (weighted or style.spread != _MIN):
            yield f"largest {name}", replace(style, ends=ends[style.shape])
    yield "largest, random", full
    yield "largest, highest values", replace(full, spread=_MAX, scalars=_MAX, stretched=True)
    if "parallel" in ends and weighted:
        falling = replace(full, shape="parallel", direction=-1, stretched=True)
        yield "largest parallel, descending", falling
