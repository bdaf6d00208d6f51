"""Queries or test cases, each beside the line that it prints.

Nothing says which lines of an input print something, so the counts have to. A wrong pairing
misleads, and there is no table unless just one pairing fits.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from msgspec import Struct

from judge.checkers.compare import trim_lines
from judge.checkers.kinds import Comparison
from judge.drawing import COLUMNS, Table, text_width
from judge.errors import JudgeError
from judge.explain.drawings.parts import Record, clipped, counts_queries, read_record
from judge.format.lines.printing import table_rows
from judge.format.spec import Block, Format, Step
from judge.format.text import write
from judge.problems.case_files import case_bytes
from judge.problems.problem import Problem
from judge.results import Failure
from judge.values import replace

_MOST_ROWS = 30
_MOST_KINDS = 10  # every set of them is tried
_MOST_SAMPLES = 3
_MOST_BYTES = 20_000
_ANSWER_COLUMNS = 16
_FIXED_COLUMNS = 23  # the number, the mark and their gaps


class _Asked(Struct, frozen=True):
    """A query, or a whole test case."""

    text: str
    kind: int
    case: int  # the number of its test case, or 0
    is_case: bool = False
    prints: bool = True


class _Pairing(Struct, frozen=True):
    """One way to read an answer: as a line for each of the last repetitions of these kinds."""

    within_cases: bool  # those that end each test case, rather than the input
    printing: tuple[int, ...]


def query_table(
    problem: Problem, failure: Failure, whole: Record
) -> tuple[Table | None, int | None]:
    """The table, and the number of the first test case that is wrong, where those are certain."""
    format, answer = problem.format, failure.answer
    if (
        not (format and answer and answer.strip())
        or len(answer) > _MOST_BYTES
        or problem.interactor
    ):
        return None, None
    fitting = dict(_pairings(format, whole, answer))
    # Small counts often agree by chance, so other inputs with known answers must agree too.
    for input, its_answer in _other_cases(problem, failure) if fitting else ():
        if its_answer is not None and (other := read_record(format, input)):
            its = _pairings(format, other, its_answer)
            fitting = {each: is_sure or fitting[each] for each, is_sure in its if each in fitting}
    if not any(fitting.values()):
        return None, None
    readings = {
        tuple(
            replace(asked, prints=asked.kind in pairing.printing)
            for asked in _asked(format, whole, pairing.within_cases)
        )
        for pairing in fitting
    }
    # With one answered query in each case, a line for each query is a line for each case.
    if len({tuple(each.case for each in reading if each.prints) for reading in readings}) == 1:
        readings = {reading for reading in readings if reading[0].is_case} or readings
    if len(readings) != 1 or not 2 <= len(reading := readings.pop()) <= _MOST_ROWS:
        return None, None
    table = _table(problem, failure, reading)
    return table, None if table.marked is None else reading[table.marked].case


def _lines(output: bytes) -> list[str]:
    return trim_lines(output).decode("utf-8", "replace").split("\n") if output.strip() else []


def _pairings(format: Format, whole: Record, answer: bytes) -> Iterator[tuple[_Pairing, bool]]:
    """The pairings with as many lines as the answer, each with whether that is beyond chance."""
    lines = _lines(answer)
    for within_cases in (False, True):
        holders = whole.cases if within_cases else [whole]
        if not holders or (last := holders[0].last) is None or not _may_ask(holders[0], last):
            continue
        asked = _asked(format, whole, within_cases)
        kinds = range(len(last.bodies) if isinstance(last, Block) else 1)
        texts = [each.text for each in asked]
        is_sorting = lines != texts and sorted(lines) == sorted(texts)
        if is_sorting or len(kinds) > _MOST_KINDS:
            continue
        # The output may instead have a fixed line or two, or a line for each element of the data.
        sizes = (var.name for var in holders[0].scalars if var.is_dimension)
        rivals = [holders[0].data[name] for name in sizes if name not in last.shape[0].names()]
        is_declared = counts_queries(last) or len(kinds) > 1 or last.ending is not None
        is_sure = is_declared or (len(lines) not in (0, 1, 2, *rivals) and _are_alike(lines))
        counts = Counter(each.kind for each in asked)
        for printing in (some for size in kinds for some in combinations(kinds, size + 1)):
            if sum(counts[kind] for kind in printing) == len(lines):
                # A lone line may be a total, which belongs to no query before the last.
                is_no_total = len(lines) > 1 or any(each.kind in printing for each in asked[-1:])
                yield _Pairing(within_cases, printing), is_sure and is_no_total


def _are_alike(lines: Sequence[str]) -> bool:
    """Answers to one kind of question have one shape. A count followed by a list is one answer."""
    return len({len(line.split()) for line in lines}) == 1 and lines[0] != str(len(lines) - 1)


def _may_ask(record: Record, last: Step | Block) -> bool:
    """`N; [N] x y` may print N lines that have nothing to do with the order of its own."""
    if counts_queries(last) or (isinstance(last, Block) and len(last.bodies) > 1):
        return True
    earlier = [step for step in record.scope.steps if step.shape and step is not last]
    if not earlier:
        is_long = isinstance(last, Block) and len(last.bodies[0].layout) > 1
        return is_long or (last.ending is not None and len(record.scope.layout) == 1)
    # Lines that follow other data ask about it, unless they are more of it.
    graphs = [step for step in record.scope.plain_steps() if step.graph]
    return last not in graphs[:1] and all(step.shape[0] != last.shape[0] for step in earlier)


def _asked(format: Format, whole: Record, within_cases: bool) -> list[_Asked]:
    found, has_cases = [], bool(whole.cases)
    for case, holder in enumerate(whole.cases, 1) if within_cases else [(0, whole)]:
        if isinstance(last := holder.last, Block):
            for number, each in enumerate(holder.inside(last), 1):
                text = write(replace(format, top=each.scope), each.data).strip("\n")
                is_case = not case and len(each.scope.layout) > 1 and has_cases
                kind = last.bodies.index(each.scope)
                found.append(_Asked(text, kind, number if is_case else case, is_case))
        elif last is not None:
            found += [_Asked(text, 0, case) for text in table_rows(last, holder.data)]
    return found


def _other_cases(problem: Problem, failure: Failure) -> Iterator[tuple[bytes, bytes | None]]:
    """The input before it was shrunk, and the first samples, if they are quick to read."""
    if (found := failure.shrinking) and len(found.original) <= _MOST_BYTES:
        yield found.original, found.original_answer
    for sample in problem.samples[:_MOST_SAMPLES]:
        with suppress(OSError, JudgeError):  # a job on another machine lacks the files
            files = filter(None, (sample.input, sample.answer))
            if all(file.stat().st_size <= _MOST_BYTES for file in files):
                yield case_bytes(sample)


def _table(problem: Problem, failure: Failure, reading: Sequence[_Asked]) -> Table:
    run, difference = failure.result.run, failure.difference
    wanted = _lines(failure.answer or b"")
    got = _lines(run.stdout) if run and len(run.stdout) <= _MOST_BYTES else []
    # A line too many or too few could be anywhere, unless the output is right as far as it goes.
    is_paired = bool(got) and (len(got) == len(wanted) or got == wanted[: len(got)])
    sides = [wanted, got + ["(nothing)"] * (len(wanted) - len(got))] if is_paired else [wanted]
    sides = [[clipped(line, _ANSWER_COLUMNS) for line in side] for side in sides]
    room = COLUMNS - _FIXED_COLUMNS - sum(max(10, *map(text_width, side)) + 2 for side in sides)
    has_cases = reading[-1].case > 1
    rows = [
        [str(each.case if has_cases else number), clipped(each.text.replace("\n", " / "), room)]
        for number, each in enumerate(reading, 1)
    ]
    answered = [k for k, each in enumerate(reading) if each.prints]
    for k, *answers in zip(answered, *sides, strict=True):
        rows[k] += answers
    marked = None
    if is_paired and difference and difference.line <= len(answered):
        marked = answered[difference.line - 1]
        # A checker may accept a line that differs.
        is_certain = isinstance(failure.checker or problem.checker, Comparison)
        rows[marked].append("← first wrong" if is_certain else "← differs")
    headers = ["case" if has_cases else "#", "input" if reading[0].is_case else "query"]
    return Table([*headers, *["expected", "actual"][: len(sides)]], rows, marked)
