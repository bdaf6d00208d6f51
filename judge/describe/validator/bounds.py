"""The first constraints of a layout: each variable's type and the bounds that its read states."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.describe.cursor import opener
from judge.describe.names import names_in
from judge.describe.validator.fitting import bound_samples, fit_bound, number_text
from judge.describe.validator.protocol import INTEGER, REAL, Oracle, Trace
from judge.describe.validator.source import Hints
from judge.describe.validator.strings import type_of_text
from judge.describe.validator.variables import Layout, ObservedRead, Variable
from judge.format.dotted.outline import Field, counts, edited, fields, lines, literal_text
from judge.values import replace

_WIDEST_REAL = 1e9


@dataclass
class Bounds:
    layout: Layout
    constraints: list[str] = field(default_factory=list)
    varying: list[str] = field(default_factory=list)  # no formula was found for their bounds


def bounds_of(
    layout: Layout, wide: Sequence[Trace], oracle: Oracle, hints: Hints, has_grids: bool
) -> Bounds:
    """`wide` are runs with large values, of which only each site's first read is known.

    With `has_grids`, a string of a given length that has a line to itself is an array of letters.
    """
    found, arrays = Bounds(layout), {}
    line_of = {each.name: line for line, _ in lines(layout.outline) for each, _ in fields((line,))}
    kinds = {name: opener((line,)) for name, line in line_of.items()}
    far = _first_reads([v for name, v in layout.variables.items() if not kinds[name]], layout, wide)
    for name, variable in layout.variables.items():
        if variable.first.kind == INTEGER:
            _add_integer(found, variable, far[variable], kinds[name], hints)
        elif variable.first.kind == REAL:
            found.constraints += _real(variable)
        else:
            type = type_of_text(variable, oracle, hints)
            found.constraints += type.constraints
            if has_grids and type.length and type.length != "1" and line_of[name] == (Field(name),):
                arrays[name] = Field(name, type.length, glued=True)
            elif type.length:
                found.constraints.append(f"len({name}) == {type.length}")
    outline = edited(layout.outline, lambda old: arrays.get(old.name, old))
    used = names_in("\n".join([*counts(outline), *found.constraints]))
    outline = edited(outline, edit_row=lambda row: row if row in used else "")
    return replace(found, layout=layout._replace(outline=outline))


def _add_integer(
    found: Bounds, variable: Variable, far: Sequence[ObservedRead], kind: str | None, hints: Hints
) -> None:
    name, sides = variable.name, []
    for is_upper in (False, True):
        near = bound_samples(variable.observed, is_upper)
        samples = near + bound_samples(far, is_upper)
        formulas = fit_bound(samples, is_upper, hints.numbers)
        found.varying += [name] * (formulas is None and name not in found.varying)
        # If this is too wide, inputs will break the real bound, and a construct may explain that.
        widest = (max if is_upper else min)(value for _, value in samples)
        sides.append(formulas or fit_bound(near, is_upper) or [number_text(widest)])
    (low, *lows), (high, *highs) = sides
    others = [*(f"{each} <= {name}" for each in lows), *(f"{name} <= {each}" for each in highs)]
    for bound in (f"{low} <= {name} <= {high}", *others):
        # A bound that counts earlier queries must name the kind of query that it is for.
        prefix = f"kind {literal_text(kind)}: " if kind and "earlier" in names_in(bound) else ""
        found.constraints.append(prefix + bound)


def _real(variable: Variable) -> list[str]:
    least, digits = variable.observed[0].trace.digits[variable.first.site]
    name, unit, reads = variable.name, 10**digits, [each.read for each in variable.observed]
    low = math.ceil(max(min(read.low for read in reads), -_WIDEST_REAL) * unit) / unit
    high = math.floor(min(max(read.high for read in reads), _WIDEST_REAL) * unit) / unit
    low_text, high_text = (
        number_text(int(end)) if end.is_integer() else f"{end:.{digits}f}" for end in (low, high)
    )
    decimals = [f"decimals({name}) {'==' if least else '<='} {digits}"] if digits else []
    return [f"{low_text} <= {name} <= {high_text}", *decimals]


def _first_reads(
    variables: Sequence[Variable], layout: Layout, wide: Sequence[Trace]
) -> dict[Variable, list[ObservedRead]]:
    """The reads in `wide` of each variable that shares its site with no other."""
    users = Counter(each.first.site for each in layout.variables.values())
    by_site = {each.first.site: each for each in variables if users[each.first.site] == 1}
    indexes = [key for each in variables for key in each.observed[0].scope if not key.observed]
    found = defaultdict(list)
    for trace in wide:
        scope = dict.fromkeys(indexes, 1)  # a first read is in the first iteration of every loop
        for read in trace.reads:
            if variable := by_site.get(read.site):
                if all(each in scope for each in variable.observed[0].scope):
                    found[variable].append(ObservedRead(dict(scope), read, trace))
                scope[variable] = read.value
    return found
