"""For a TLE: the line that does most of the work, and the variables that its work grows with.

The input is made smaller until a metered run gets to its end. Halving one variable after another
then shows how each line's count depends on each, and so what it would be on the input itself.
"""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from judge.format.edits.cut import cut
from judge.format.edits.repair import made_legal
from judge.format.edits.views import flat_values, record_views, whole
from judge.format.expressions import Data
from judge.format.spec import Format
from judge.format.text import IllegalInput, read, write
from judge.format.variables import Var
from judge.programs.metering.meters import PACES, Reading
from judge.programs.sources import source_line
from judge.results import BusiestLine, Failure
from judge.running.job import Job, Submission
from judge.running.line_meter import LineMeter, open_line_meter

_SECONDS = 8
_MOST_VARIABLES, _MOST_RECORDS = 8, 16
_SMALLEST = 8  # a variable is not made smaller than about this
_LEAST_POWER = 0.35  # below that of a square root, and above that of a logarithm
_LEAST_SHARE = 0.05  # of the time limit; a line with less does not explain a TLE


class _Probe(NamedTuple):
    sizes: Mapping[str, int]  # of the variables
    steps: Mapping[int, int]  # by line


def busiest_line(job: Job, submission: Submission, failure: Failure) -> BusiestLine | None:
    source, format = job.solution(submission).source, job.problem.format
    if (meter := open_line_meter(job, source, submission.setup.cold)) is None:
        return None
    pace, (reading,) = PACES[source.language.family], meter.read([failure.input])
    if reading is None:  # the time goes where no step is counted, as in a hash table
        return None
    enough = _LEAST_SHARE * submission.setup.limits.seconds * pace.steps_per_second
    if format:
        with suppress(IllegalInput):
            data = read(format, failure.input.decode(errors="replace"))
            probes = _Prober(format, meter, pace.most_steps).probes(data, reading)
            steps, number, powers = max(
                _forecasts(_sizes(format, data), probes), default=(0, 0, {})
            )
            if steps >= enough and (line := source_line(source, number)):
                names = [
                    f"the values of {var.name}" if var.shape else var.name
                    for var in _variables(format)
                    if powers.get(var.name, 0) >= _LEAST_POWER
                ]
                return BusiestLine(line, tuple(names))
    # No growth shows, as in an endless loop. A line counts if reading the input cannot explain it.
    if reading.total >= pace.most_steps:
        number = max(sorted(reading.steps), key=reading.steps.__getitem__)
        if reading.steps[number] > 4 * len(failure.input) and (line := source_line(source, number)):
            return BusiestLine(line)
    return None


class _Prober:
    def __init__(self, format: Format, meter: LineMeter, most_steps: int) -> None:
        self._format, self._meter, self._most_steps = format, meter, most_steps
        self._deadline = time.monotonic() + _SECONDS

    def probes(self, data: Data, reading: Reading) -> list[_Probe]:
        """An input whose run ends, and then that one with each variable halved."""
        format, base = self._format, self._whole(data, reading)
        # From the smallest up, since a run that has to be stopped costs the most.
        for smaller in () if base else reversed([*self._ever_smaller(data)]):
            if (probe := self._run(smaller)) is None:
                break
            data, base = smaller, probe
        if base is None:
            return []
        # Halving small values makes many of them equal, which changes the work in other ways.
        varied = (
            v for v in _variables(format) if not v.shape or base.sizes[v.name] > 4 * _SMALLEST
        )
        halves = (_divided(format, data, var, 2) for var in varied)
        found = [self._run(half) for half in halves if half is not data]
        return [base, *filter(None, found)] if time.monotonic() < self._deadline else []

    def _ever_smaller(self, data: Data) -> Iterator[Data]:
        format, sizes = self._format, _sizes(self._format, data)
        while True:
            before = sizes
            for var in _variables(format):
                # Values of 10^18 get there in as few rounds as lengths do.
                factor = max(4, math.isqrt(sizes[var.name]) // 200) if sizes[var.name] > 64 else 1.5
                if sizes[var.name] > _SMALLEST and time.monotonic() < self._deadline:
                    data = _divided(format, data, var, factor)
                    sizes = _sizes(format, data)
            if sizes == before:
                return
            yield data

    def _run(self, data: Data) -> _Probe | None:
        if time.monotonic() > self._deadline:
            return None
        return self._whole(data, *self._meter.read([write(self._format, data).encode()]))

    def _whole(self, data: Data, reading: Reading | None) -> _Probe | None:
        if reading is None or reading.total >= self._most_steps:
            return None
        return _Probe(_sizes(self._format, data), reading.steps)


def _forecasts(
    sizes: Mapping[str, int], probes: list[_Probe]
) -> Iterator[tuple[float, int, dict[str, float]]]:
    """For each line: its steps at these sizes, its number, and the power of each variable."""
    if not probes:
        return
    base, *halves = probes

    def shrinkage(probe: _Probe) -> dict[str, float]:
        ratios = {name: math.log(size / probe.sizes[name]) for name, size in base.sizes.items()}
        return {name: ratio for name, ratio in ratios.items() if ratio > 0.2}

    # Fewer vertices may mean fewer edges too. Variables that change alone are settled first.
    halves.sort(key=lambda probe: len(shrinkage(probe)))
    for line, steps in base.steps.items():
        powers: dict[str, float] = {}
        for half in halves:
            shrunk, saved = shrinkage(half), math.log(steps / max(half.steps.get(line, 0), 1))
            saved -= sum(powers.get(name, 0) * ratio for name, ratio in shrunk.items())
            if new := [name for name in shrunk if name not in powers]:
                # A small count says little of growth.
                powers[new[0]] = max(saved / shrunk[new[0]], 0) if steps >= 100 else 0
        growth = sum(
            power * math.log(sizes[name] / base.sizes[name])
            for name, power in powers.items()
            if power >= _LEAST_POWER
        )
        yield steps * math.exp(min(growth, 600)), line, powers


def _variables(format: Format) -> list[Var]:
    """The lengths, outermost first, and then the other numbers."""
    variables = [var for var in format.variables() if not (var.decimals or var.is_text)]
    lengths = [var for var in variables if var.is_dimension and not var.shape]
    values = [var for var in variables if var.is_quantity and not var.is_dimension]
    return [*lengths, *values][:_MOST_VARIABLES]


def _sizes(format: Format, data: Data) -> dict[str, int]:
    """The mean magnitude of each variable."""
    numbers = {v.name: flat_values(whole(format, data), [v]).numbers for v in _variables(format)}
    return {name: max(sum(map(abs, its)) // max(len(its), 1), 1) for name, its in numbers.items()}


def _divided(format: Format, data: Data, var: Var, factor: float) -> Data:
    """The input with a smaller variable; or the same object, if that cannot be legal."""
    if not var.is_dimension:
        values = flat_values(whole(format, data), [var])
        smaller = values.with_numbers([number * 2 // int(2 * factor) for number in values.numbers])
        return made_legal(format, smaller) or data
    smaller = data
    for k in range(_MOST_RECORDS):
        sites = [each for each in record_views(format, smaller) if var.name in each.scope.vars]
        if k == len(sites) or len(sites) > _MOST_RECORDS:
            break
        size = sites[k].record[var.name]
        gone = range(min(max(int(size / factor), int(var.least), 1), size), size)
        smaller = sites[k].replaced(cut(sites[k], var.name, gone))
    return made_legal(format, smaller) or data
