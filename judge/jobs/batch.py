"""One batch of the search, inside a job: generate, ask the reference, run, compare.

The search is one sequence of positions, in which the tiny and small stages take turns.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

from judge.checkers.kinds import Tool
from judge.errors import ProblemFailure
from judge.inputs.boundaries import boundary_pair, has_knobs
from judge.inputs.cases import as_input, own_generator, small_input, tiny_step
from judge.jobs.suspects import Entry, Suspect, Usage, usage_of
from judge.model import Verdict, digest
from judge.running.allowance import Effort, StartUp
from judge.running.job import Job

_TINY_EVERY = 4
_BOUNDARY_PERIOD, _BOUNDARY_FROM = 5, 3  # the last two of every five small cases are one pair
_ANSWER_SHOWN = 40
FEWEST_POSITIONS = 2  # that a batch gets through, however slow they are
_LARGEST_CHUNK = 100  # of cases whose outputs are held at once
_REMAKES = 2  # of an input that the reference is too slow for

T = TypeVar("T")


@dataclass(frozen=True)
class Plan:
    seed: int
    tiny: bool
    small: bool
    cold: bool
    start_up: StartUp = field(default_factory=StartUp)  # the reference's

    def case_at(self, position: int) -> tuple[str, int]:
        if not (self.tiny and self.small):
            return "tiny" if self.tiny else "small", position
        turn, place = divmod(position, _TINY_EVERY)
        return ("small", position - turn - 1) if place else ("tiny", turn)


@dataclass(frozen=True)
class Verdicts:
    """How one solution did. It passed every position before `stop`."""

    stop: int
    suspect: Suspect | None  # at `stop`
    seconds: float
    usage: Usage | None
    broken: ProblemFailure | None = None  # the reference, a generator or the checker, at `stop`


@dataclass(frozen=True)
class Batch:
    start: int
    digests: list[bytes | None]  # by position; None where nothing was judged
    answers: list[bytes]
    tiny_sizes: dict[int, int | None]  # by position; None once the enumeration has ended
    unanswered: set[int]  # the positions of the inputs that the reference was too slow for
    largest_bytes: int
    reach: Mapping[str, int]
    verdicts: list[Verdicts]
    shared_seconds: float
    notes: tuple[str, ...]

    @property
    def stop(self) -> int:
        return self.start + len(self.digests)


@dataclass(frozen=True)
class _Case:
    position: int
    input: bytes
    answer: bytes


def search_batch(
    job: Job, plan: Plan, start: int, stop: int, entries: Sequence[Entry], allowance: float
) -> Batch:
    """Making the inputs, and each solution, stop short after about `allowance` seconds.

    A failure of the problem is returned with its position. It counts only if the search gets
    there, which does not depend on where batches end.
    """
    began = time.perf_counter()
    job.reference.expect(plan.start_up)
    _start_workers(job, plan, entries)
    inputs, tiny_sizes, stop, broken = _inputs(job, plan, range(start, stop), allowance)
    answers: dict[int, bytes | None] = {}
    while True:
        try:
            _answer_all(job, plan, inputs, answers, allowance, began)
            break
        except ProblemFailure as error:
            stop = next((at for at, input in inputs.items() if input == error.input), start)
            inputs, broken = {at: input for at, input in inputs.items() if at < stop}, error
    if (cut := next((at for at in inputs if at not in answers), None)) is not None:
        stop, broken = cut, None
    digests: list[bytes | None] = [None] * (stop - start)
    shown, cases = [b""] * (stop - start), []
    for position, input in inputs.items():
        if position < stop and (answer := answers[position]) is not None:
            cases.append(_Case(position, input, answer))
            digests[position - start] = digest(input)
            shown[position - start] = answer.lstrip()[:_ANSWER_SHOWN]
    shared = time.perf_counter() - began
    verdicts = [
        _try(job, plan, entry, cases, stop, shared / len(entries), allowance) for entry in entries
    ]
    verdicts = [replace(v, broken=broken) if v.stop == stop else v for v in verdicts]
    return Batch(
        start,
        digests,
        shown,
        tiny_sizes,
        {position for position, answer in answers.items() if answer is None},
        max((len(case.input) for case in cases), default=0),
        job.reference.reach(),
        verdicts,
        shared,
        job.take_notes(),
    )


def _start_workers(job: Job, plan: Plan, entries: Sequence[Entry]) -> None:
    """Let them start up side by side while the inputs are made."""
    wanted = [(job.problem.solutions[e.index].source, e) for e in entries if not e.cold]
    sources = [(source, e.limits) for source, e in wanted if job.runs_warm(source, e.sanitize)]
    if job.reference.runs_warm(plan.cold):
        sources.append((job.reference.source, job.reference.generous_limits()))
    for source, limits in sources:
        job.warm_up(source, limits)


def _inputs(
    job: Job, plan: Plan, positions: range, allowance: float
) -> tuple[dict[int, bytes], dict[int, int | None], int, ProblemFailure | None]:
    """The inputs and tiny sizes by position, where they stop, and the failure there, if any."""
    pair = cache(lambda number: boundary_pair(job, plan.seed, number, plan.cold))
    boundaries = has_knobs(job)
    inputs: dict[int, bytes] = {}
    tiny_sizes: dict[int, int | None] = {}
    deadline = time.perf_counter() + allowance
    for position in positions:
        if position < positions.start + FEWEST_POSITIONS:  # these pay for starting up
            deadline = time.perf_counter() + allowance
        elif time.perf_counter() > deadline:
            return inputs, tiny_sizes, position, None
        stage, k = plan.case_at(position)
        number, place = divmod(k, _BOUNDARY_PERIOD)
        try:
            if stage == "tiny":
                tiny_sizes[position], data = tiny_step(job, k) or (None, None)
                input = as_input(job, data)
            elif boundaries and place >= _BOUNDARY_FROM and (sides := pair(number)):
                input = sides[place - _BOUNDARY_FROM]
            else:
                input = small_input(job, plan.seed, k)
        except ProblemFailure as error:
            return inputs, tiny_sizes, position, error
        if input is not None:
            inputs[position] = input
    return inputs, tiny_sizes, positions.stop, None


def _answer_all(
    job: Job,
    plan: Plan,
    inputs: dict[int, bytes],
    answers: dict[int, bytes | None],
    allowance: float,
    began: float,
) -> None:
    """Fill in `answers` while the allowance lasts. An input that is too slow may be replaced."""
    reference, waiting = job.reference, [at for at in inputs if at not in answers]
    # Only a reference that may be slow needs watching, and one long batch is quicker.
    is_watched = reference.allowance or reference.is_costly
    for chunk in _chunks(waiting, allowance) if is_watched else [waiting]:
        answers |= _answer_some(job, plan, inputs, chunk)
    last = next((at for at in reversed(inputs) if answers.get(at) is not None), None)
    if last is None or not reference.runs_warm(plan.cold):
        return
    if job.sample_is_due(reference.source, time.perf_counter() - began):
        agrees = reference.agrees_fresh(inputs[last], answers[last] or b"")
        job.sampled(reference.source, reference.last_run)
        if not agrees:
            answers.clear()
            _answer_all(job, plan, inputs, answers, allowance, began)


def _answer_some(
    job: Job, plan: Plan, inputs: dict[int, bytes], positions: list[int]
) -> dict[int, bytes | None]:
    found: dict[int, bytes | None] = {}

    def ask(some: list[int], effort: Effort) -> list[int]:
        answers = job.reference.answers([inputs[at] for at in some], plan.cold, effort)
        found.update(zip(some, answers, strict=True))
        return [at for at in some if found[at] is None]

    if job.problem.format is None:  # the generator's inputs cannot be made any easier
        ask(positions, Effort.SHORT)
        return found
    hard = [at for at in ask(positions, Effort.EASY) if plan.case_at(at)[0] == "small"]
    for _ in range(_REMAKES):
        for at in hard:
            if not own_generator(job, k := plan.case_at(at)[1]):
                inputs[at] = small_input(job, plan.seed, k, held=Effort.EASY) or inputs[at]
        hard = ask(hard, Effort.EASY)
    ask(hard, Effort.SHORT)
    return found


def _chunks(cases: list[T], allowance: float) -> Iterator[list[T]]:
    """The cases in growing runs, for as long as the allowance lasts."""
    if cases:
        yield cases[:1]  # untimed, as it may have to wait for the worker to start
    began, done, size = time.perf_counter(), 1, 1
    while done < len(cases) and size >= 1:
        yield cases[done : done + size]
        done += size
        took = time.perf_counter() - began + 1e-9
        size = int(min(8 * size, _LARGEST_CHUNK, max(allowance - took, 0) * (done - 1) / took))


def _try(
    job: Job,
    plan: Plan,
    entry: Entry,
    cases: list[_Case],
    stop: int,
    overhead: float,
    allowance: float,
) -> Verdicts:
    began = time.perf_counter()
    solution = job.problem.solutions[entry.index]
    source = solution.source
    usages: list[Usage | None] = []

    def verdicts(at: int, suspect: Suspect | None = None) -> Verdicts:
        usage = max(filter(None, usages), key=lambda usage: usage.cpu_seconds, default=None)
        return Verdicts(at, suspect, time.perf_counter() - began, usage)

    def fails_fresh(case: _Case) -> Suspect | None:
        result = job.judge(
            source, case.input, case.answer, sanitize=entry.sanitize, limits=entry.limits
        )
        job.sampled(source, result.run)
        if result.verdict is not Verdict.AC and result.verdict not in solution.tolerated:
            return replace(_suspect(job, plan, case), result=result)
        usages.append(usage_of(result, "a small input"))
        return None

    def fails_warm(case: _Case, output: bytes | None) -> Suspect | None:
        if output is None or output_verdict(job, case.input, output, case.answer) != Verdict.AC:
            return replace(_suspect(job, plan, case), warm_output=output)
        return None

    done, outputs = 0, None
    try:
        for chunk in _chunks(cases, allowance):
            outputs = None
            if not entry.cold and job.runs_warm(source, entry.sanitize):
                inputs = [case.input for case in chunk]
                outputs = job.warm_outputs(source, entry.limits, inputs, entry.patience)
            for k, case in enumerate(chunk):
                if suspect := fails_warm(case, outputs[k]) if outputs else fails_fresh(case):
                    return verdicts(case.position, suspect)
                done += 1
        due = outputs and job.sample_is_due(source, time.perf_counter() - began + overhead)
        if due and (suspect := fails_fresh(case)):
            return verdicts(case.position, suspect)
    except ProblemFailure as error:
        return replace(verdicts(case.position), broken=error)
    return verdicts(cases[done].position if done < len(cases) else stop)


def output_verdict(job: Job, input: bytes, output: bytes, answer: bytes) -> Verdict:
    checker = job.problem.checker
    # A checker program costs a process, and the fixed cases show that it accepts the reference.
    if (
        output == answer
        and answer.strip()
        and isinstance(checker, Tool)
        and checker.protocol != "python"
    ):
        return Verdict.AC
    return job.check(input, output, answer).verdict


def _suspect(job: Job, plan: Plan, case: _Case) -> Suspect:
    stage, k = plan.case_at(case.position)
    origin = own_generator(job, k) if stage == "small" else None
    name = f"case {k + 1}" + (f" from {origin[0].name}" if origin else "")
    warm = job.reference.runs_warm(plan.cold)
    return Suspect(stage, name, case.input, case.answer, warm_answer=warm, origin=origin)
