"""The large stage: a few middle sizes, then each bound at its ends, alone and together."""

from collections.abc import Iterator
from functools import lru_cache

from judge.format.generating.dimensions import caps_between
from judge.format.generating.generate import USUAL_BYTES
from judge.format.generating.sizes import Size, SizeEstimate, estimate_size
from judge.format.generating.style import End, Shape, Style
from judge.format.generating.values import ENDS, UNIFORM, Spread
from judge.format.spec import Format
from judge.format.variables import Var
from judge.model import MAX_INPUT_BYTES
from judge.values import replace

# Values. Most large inputs stop here, to save time. A few go on to the largest size.
FULL_SIZE = 2_000_000
_MOST_RECORDS = 3_000_000  # of a block, which take ten times as long to make as an array's values
_NEARLY = 0.98  # of the most cells, which a rule such as `prime(N)` may keep out of reach
_LARGEST, _LARGE = "largest, ", "large, "
_MIDDLE_SIZES = (200, 600, 2_000, 6_000, 20_000, 60_000)
_MIN, _MAX = Spread("min"), Spread("max")
_NOT_AT_FULL_SIZE = ("star, lowest values", "parallel, lowest values", "parallel, highest values")
Named = tuple[str, Style]


def large_styles(format: Format) -> list[Named]:
    """The same list for every seed, smallest first, each with a name for reports."""
    dimensions = _dimensions(format)
    styles = [(_size_name(format, size), Style(size)) for size in _MIDDLE_SIZES if dimensions]
    full = full_style(format)
    # Faults of size alone, such as a short buffer, often show at a fraction of the cost.
    for size in (3_000, 30_000) if dimensions else ():
        middle = replace(full, size=size, ends=full.ends if len(dimensions) == 1 else {})
        variations = [*_contents(format, middle), *_shapes(format, middle)]
        styles += [(f"{_size_name(format, size)}, {name}", style) for name, style in variations]
    prefix = _LARGE if _is_past_full_size(estimate_size(format, full.ends)) else _LARGEST
    sized = [(prefix + name, style) for name, style in sized_styles(format)]
    return [*styles, *_corners(dimensions, full), *sized, *_up_to_the_limit(format)]


def _size_name(format: Format, size: int) -> str:
    """A middle size may be more than the constraints allow."""
    return f"{'about' if size <= _most_cells(format) else 'at most'} {size:,} values"


def sized_styles(format: Format) -> list[Named]:
    """The styles of the largest inputs, the plainly random one first.

    Their `size` can be lowered.
    """
    full = full_style(format)
    styles = list(_contents(format, full))
    if shapes := list(_shapes(format, full)):
        # A graph's shape matters more than the order of its weights, and each one is costly.
        styles = styles[:2] + [named for named in shapes if named[0] not in _NOT_AT_FULL_SIZE]
    return styles


def is_largest(format: Format, size: Size) -> bool:
    return size.cells >= _NEARLY * _most_cells(format)


def name_as_measured(name: str, is_largest: bool) -> str:
    """An input that was meant to be of the largest size is called so only if it is."""
    falls_short = name.startswith(_LARGEST) and not is_largest
    return _LARGE + name.removeprefix(_LARGEST) if falls_short else name


@lru_cache(maxsize=8)
def _most_cells(format: Format) -> int:
    return max(estimate_size(format, ends).cells for ends in _extreme_ends(format).values())


def _extreme_ends(format: Format) -> dict[str, dict[str, End]]:
    """The ways to make an input large. Under `N + M <= 2000`, a grid is largest at half of N."""
    dimensions = [*_dimensions(format)]
    highest: dict[str, End] = dict.fromkeys(dimensions, "high")
    found = {"random": dict(full_style(format, MAX_INPUT_BYTES).ends), "every count high": highest}
    for name in dimensions[:4] if len(dimensions) > 1 else ():
        found[f"{name} low"] = {**highest, name: "low"}
        found[f"{name} midway"] = {**highest, name: "half"}
    return found


def _is_past_full_size(room: SizeEstimate) -> bool:
    return room.cells > FULL_SIZE or room.bytes > USUAL_BYTES


def _up_to_the_limit(format: Format) -> Iterator[Named]:
    """The largest inputs that the other styles stop short of, if there are any."""
    full, seen = full_style(format, MAX_INPUT_BYTES), list[dict[str, End]]()
    usual = estimate_size(format, full.ends)
    highest = max(usual.cells, estimate_size(format, dict.fromkeys(full.ends, "high")).cells)
    for name, ends in _extreme_ends(format).items():
        room = estimate_size(format, ends)
        is_midway = "half" in ends.values()
        is_needed = _NEARLY * room.cells > highest if is_midway else _is_past_full_size(room)
        if not is_needed or ends in seen:
            continue
        seen.append(ends)
        if room.bytes <= MAX_INPUT_BYTES and room.records <= _MOST_RECORDS:
            size = max(2 * room.cells, FULL_SIZE + 1)
            style, prefix = replace(full, size=size, ends=ends, is_at_limit=True), _LARGEST
        elif ends == full.ends:  # no input can be that large, so this one gets as near as is quick
            size = min(
                room.cells * USUAL_BYTES // room.bytes,
                room.cells * _MOST_RECORDS // max(room.records, 1),
            )
            style, prefix = full_style(format, size), "very large, "
        else:
            continue
        if style.size > FULL_SIZE:
            yield prefix + name, style
            if ends == full.ends:
                extreme = replace(style, spread=_MAX, scalars=_MAX, stretched=True, density=0)
                yield f"{prefix}highest values", extreme


def _dimensions(format: Format) -> dict[str, Var]:
    return {var.name: var for var in format.variables() if var.is_dimension}


def full_style(format: Format, size: int = FULL_SIZE) -> Style:
    """The largest input. Dimensions that multiply cannot all be at their highest, so some yield."""
    dimensions = _dimensions(format)
    ends: dict[str, End] = dict.fromkeys(dimensions, "high")
    for var in dimensions.values():
        later = [dimensions[name] for name in var.partners if name in dimensions]
        for other in (other for other in later if other.order > var.order):
            if var.name in format.top.vars and other.name not in format.top.vars:
                # One long test case finds more than many short ones, if it can be long alone.
                if other.most >= var.most and not var.plan.forces_length:
                    ends[var.name] = "low"
            elif min(var.most, other.most) ** 2 > size or _share_a_cap(var, other):
                ends[var.name] = "square"
    return Style(size, ends, UNIFORM, UNIFORM)


def _share_a_cap(first: Var, second: Var) -> bool:
    """Whether the highest of one dimension leaves the other no room, as in `N * M <= 100000`."""
    return second.most >= first.most and bool(caps_between(first, second))


def _corners(dimensions: dict[str, Var], full: Style) -> Iterator[Named]:
    """All dimensions low, all high, and all high but one."""
    if not dimensions:
        return
    extreme = replace(full, spread=_MAX, scalars=_MAX, stretched=True)
    yield "smallest, highest values", replace(extreme, ends=dict.fromkeys(dimensions, "low"))
    highest: dict[str, End] = dict.fromkeys(dimensions, "high")
    corners = {"every count high": highest}
    for name in list(dimensions)[:4] if len(dimensions) > 1 else ():
        corners[f"large but for {name}"] = {**highest, name: "low"}
    for name, ends in corners.items():
        if ends != full.ends:
            yield name, replace(full, ends=ends)
            yield f"{name}, highest values", replace(extreme, ends=ends, density=0)


def _contents(format: Format, base: Style) -> Iterator[Named]:
    """The extremes of whatever this format's inputs hold."""
    values = [var for var in format.variables() if var.role in ("value", "index")]
    repeated = [v for v in values if v.shape or v.name not in format.top.vars]
    numbers = any(not var.choices for var in repeated)
    scalars = any(var.is_quantity for var in values if var not in repeated)
    cells = any(len(var.choices) - len(var.counts) > 1 for var in repeated)
    maze = cells and not numbers and all(len(var.choices) <= 4 for var in repeated)
    far = replace(base, stretched=True)
    yield "random", replace(base, density=0.3 if maze else None)
    highest = replace(far, spread=_MAX, scalars=_MAX, density=0)
    yield "highest values" if numbers or scalars else "empty", highest
    lowest = replace(far, spread=_MIN, scalars=_MIN, density=1)
    if numbers or scalars or cells:
        yield "lowest values" if numbers or scalars else "full", lowest
    if numbers or scalars:
        yield "extreme values", replace(base, spread=ENDS, scalars=ENDS)
    if scalars and any(var.counts for var in repeated):
        yield "counts at their caps", replace(far, scalars=Spread("log"))
    if numbers and scalars:
        yield "low values, high scalars", replace(base, spread=Spread("near"), scalars=_MAX)
    lines = (var for var in repeated if len(var.shape) == 1 and not (var.choices or var.is_ordered))
    if any(var.role == "value" or var.distinct for var in lines):
        yield "ascending", replace(far, direction=1)
        yield "descending", replace(base, direction=-1)
    if cells:
        yield "sparse", replace(far, density=0.15)
    kinds = max((len(block.bodies) for block in format.top.all_blocks()), default=1)
    for kind in range(kinds) if kinds > 1 else ():
        yield f"mostly kind {kind + 1}", replace(far, kind=kind, spread=Spread("top"))


def _shapes(format: Format, base: Style) -> Iterator[Named]:
    """Graph shapes crossed with extreme weights; nothing if there is no graph."""
    step = next((step for step in format.steps() if step.graph), None)
    if step is None or step.graph is None:
        return
    vertices, edges = step.graph.last.names(), step.shape[0].names()
    own_count = [name for name in edges if name not in vertices]
    highest: dict[str, End] = dict(full_style(format).ends)
    spine: dict[str, End] = {**highest, **dict.fromkeys(vertices + edges, "spine")}
    ends: dict[Shape, dict[str, End]] = dict.fromkeys(
        ("path", "star"), spine if own_count else highest
    )
    if own_count:
        ends["dense"] = {**highest, **dict.fromkeys(vertices, "dense")}
    if own_count and step.graph.repeats:
        ends["parallel"] = {**highest, **dict.fromkeys(vertices, "spine")}
    weighted = any(var.role == "value" for var in format.variables())
    weights = [("lowest", _MIN)] * weighted + [("highest", _MAX), ("random", UNIFORM)]
    for shape, its_ends in ends.items():
        shaped = replace(base, shape=shape, ends=its_ends)
        for name, spread in weights:
            label = f"{name} values" if weighted else "shuffled" if name == "random" else "in order"
            yield f"{shape}, {label}", replace(shaped, spread=spread, stretched=name != "random")
        if shape == "parallel" and weighted:
            yield "parallel, descending", replace(shaped, direction=-1, stretched=True)
