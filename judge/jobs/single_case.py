"""Judging one given or constructed input in fresh processes, inside a job."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.checkers.kinds import Checker, Comparison, Tool
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure, UsageError
from judge.jobs.suspects import Entry, Suspect, Usage, usage_of
from judge.model import Result, Run, Verdict, digest
from judge.problems.readings import Reading, readings, with_empty_line
from judge.programs.build import CompileError
from judge.programs.sources import Source
from judge.results import Shrinking
from judge.running.allowance import Effort
from judge.running.job import Job

_SMALL_BYTES = 100_000  # a pass on a larger file is not tried again, just to see if blanks matter

Outcome = Suspect | Usage | None


@dataclass(frozen=True)
class FixedCase:
    stage: str
    name: str
    input: bytes | Callable[[Job], bytes | None]  # a large one is made where it is judged
    answer: bytes | None = None
    checker: Checker | None = None
    file: Path | None = None
    verbatim: bool = True  # it has only one reading
    given: bool = False  # the user named it, so it is an error if it is illegal
    borrowed: bool = False  # it was saved under other options
    unproven: bool = False  # it may be illegal, unless a format or a validator accepts it
    original: "FixedCase | None" = None  # the legal input that it was shrunk from


@dataclass(frozen=True)
class Judged:
    digest: bytes | None  # None: there was no input to judge
    verdicts: Sequence[Outcome] = ()
    answered: bool = True
    blank: bool = False  # the reference printed nothing
    size: int = 0  # in bytes
    new_answers: Mapping[Path, bytes] = field(default_factory=dict)  # for these saved inputs
    reach: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def build_solution(job: Job, entry: Entry, searches: bool) -> str | None:
    """The compiler's message, if it does not compile."""
    source = job.problem.solutions[entry.index].source
    program = job.program(source, entry.sanitize)
    if searches and not entry.cold and job.runs_warm(source, entry.sanitize):
        job.warm_up(source, entry.limits)  # its driver may need compiling too
    return program.message if isinstance(program, CompileError) else None


def build_reference(job: Job) -> None:
    job.reference.program()


def build_tool(job: Job, tool: Tool | Source) -> None:
    build_helper(tool.source if isinstance(tool, Tool) else tool)


def judge_fixed(job: Job, case: FixedCase, entries: Sequence[Entry]) -> Judged:
    is_guess = case.unproven and not (job.problem.format or job.problem.validators)
    judged = (_judge_guess if is_guess else _judge_case)(job, case, entries)
    if judged.digest is None and case.original and not is_guess:
        judged = _judge_case(job, case.original, entries)
    return replace(judged, reach=job.reference.reach(), notes=job.take_notes())


def _judge_guess(job: Job, case: FixedCase, entries: Sequence[Entry]) -> Judged:
    """An input that may be illegal is reported only beside a failure on its legal original."""
    guess = _judge_case(job, case, entries)
    legal = _judge_case(job, case.original, entries) if case.original else Judged(None)
    verdicts = list(legal.verdicts) or [None] * len(entries)
    for k, (entry, seen) in enumerate(zip(entries, guess.verdicts, strict=False)):
        if not isinstance(seen, Suspect) or seen.result is None:
            continue
        if not isinstance(proof := verdicts[k], Suspect):
            job.note(
                f"{job.problem.solutions[entry.index].name} gets {seen.result.verdict} on "
                f"{case.file}, which does not count: that input is a guess, and may be illegal"
            )
        elif proof.result and proof.result.verdict is seen.result.verdict is not Verdict.TLE:
            shrinking = Shrinking(proof.input, 0, False, True, proof.file, proof.answer)
            verdicts[k] = replace(seen, shrinking=shrinking)
    return replace(legal, verdicts=verdicts, new_answers={**guess.new_answers, **legal.new_answers})


def _judge_case(job: Job, case: FixedCase, entries: Sequence[Entry]) -> Judged:
    input = case.input if isinstance(case.input, bytes) else case.input(job)
    if input is None or not (ways := _legal_readings(job, case, input)):
        return Judged(None)
    sources = [job.problem.solutions[entry.index].source for entry in entries]
    try:
        first, own_run = _first_answered(job, case, ways, job.problem.reference in sources)
    except ProblemFailure:
        if not (case.unproven or case.borrowed):
            raise
        job.note(f"the saved case {case.name} is passed over, as the reference fails on it")
        return Judged(None)
    others = [way for way in ways if (way.input, way.how) != (first.input, first.how)]
    verdicts = [_judge_readings(job, case, entry, first, others, own_run) for entry in entries]
    answer = first.answer
    changed = case.stage == "saved" and job.problem.reference and answer != case.answer
    return Judged(
        digest(input),
        verdicts,
        answered=answer is not None,
        blank=answer is not None and not answer.strip(),
        size=len(input),
        new_answers={case.file: answer} if changed and case.file and answer is not None else {},
    )


def _legal_readings(job: Job, case: FixedCase, input: bytes) -> list[Reading]:
    checker = case.checker or job.problem.checker
    exact = isinstance(checker, Comparison) and checker.mode == "exact"
    ways = [Reading(input, case.answer)] if case.verbatim else readings(input, case.answer, exact)
    if case.stage != "saved" and not case.given:
        return ways
    objections = [job.objection(way.input) for way in ways]
    if all(objections) and case.given:
        raise UsageError(f"{case.name} is not a legal input: {objections[-1]}")
    if all(objections) and not case.borrowed:
        why = f"as it is no longer legal: {objections[-1]}"
        job.note(f"the saved case {case.name} is passed over, {why}")
    return [way for way, objection in zip(ways, objections, strict=True) if objection is None]


def _first_answered(
    job: Job, case: FixedCase, ways: list[Reading], needs_run: bool
) -> tuple[Reading, Run | None]:
    """The first reading that the reference is right on, and its run."""
    rescue = None if case.verbatim else with_empty_line(ways[0])
    failures = []
    for way in filter(None, [*ways, rescue]):
        try:
            job.reference.last_run = None
            return _answered(job, case, way, needs_run), job.reference.last_run
        except ProblemFailure as failure:
            failures.append(failure)
    raise failures[len(ways) - 1]


def _answered(job: Job, case: FixedCase, way: Reading, needs_run: bool = False) -> Reading:
    problem = job.problem
    if problem.interactor is not None:
        return replace(way, answer=way.answer or b"")
    if problem.reference is None or (way.answer is not None and problem.complete_tests):
        return way
    own = job.reference.answer(way.input, Effort.LONG, cached=not needs_run)
    # A saved answer came from the reference as it was then, which may have been corrected since.
    answer = own if way.answer is None or case.stage == "saved" else way.answer
    if own is not None and answer is not None:
        result = job.check(way.input, own, answer, case.checker)
        if result.verdict is not Verdict.AC:
            failed = Result(result.verdict, result.reason, job.reference.last_run)
            raise job.reference.failure(failed, way.input, f" on {case.name}")
    return replace(way, answer=answer)


def _judge_readings(
    job: Job,
    case: FixedCase,
    entry: Entry,
    first: Reading,
    others: Sequence[Reading],
    own_run: Run | None,
) -> Outcome:
    """A solution that is right on any reading passes."""
    solution = job.problem.solutions[entry.index]
    passing = (Verdict.AC, *solution.tolerated)
    tried = [(first, _run(job, case, entry, first, own_run))]
    is_ambiguous = bool(others)
    if not case.verbatim and tried[0][1].verdict is Verdict.RE:
        others = [*others, *filter(None, [with_empty_line(first)])]
    for way in others:
        if len(first.input) > _SMALL_BYTES and tried[-1][1].verdict in passing:
            break
        try:
            way = way if way.answer is not None else _answered(job, case, way)
        except ProblemFailure:
            continue
        if (way.answer is None) == (first.answer is None):
            tried.append((way, _run(job, case, entry, way)))
    # Of failures that differ, the tidiest reading's is likeliest to show the real mistake.
    alike = len({(result.verdict, result.reason) for _, result in tried}) == 1
    way, result = min(
        tried if alike else reversed(tried),
        key=lambda pair: (pair[1].verdict not in passing, pair[1].verdict is Verdict.RE),
    )
    for other, its in tried:
        if its.verdict is not result.verdict:
            job.note(
                f"it matters how {case.name} is read: {solution.name} gets {result.verdict} "
                f"{way.how}, which counts, and {its.verdict} {other.how}"
            )
            break
    if result.verdict in passing:
        return usage_of(result, case.name)
    # A copy of an ambiguous file would keep just one reading, so the file itself is replayed.
    is_kept = is_ambiguous or case.stage == "saved" or case.unproven
    return Suspect(
        case.stage,
        case.name,
        way.input,
        way.answer,
        result,
        checker=case.checker,
        file=case.file if is_kept else None,
    )


def _run(
    job: Job, case: FixedCase, entry: Entry, way: Reading, own_run: Run | None = None
) -> Result:
    source = job.problem.solutions[entry.index].source
    if own_run and source == job.problem.reference and not entry.sanitize and _fits(entry, own_run):
        return job.verdict(source, own_run, entry.limits, way.input, way.answer, case.checker)
    return job.judge(
        source,
        way.input,
        way.answer,
        sanitize=entry.sanitize,
        checker=case.checker,
        limits=entry.limits,
    )


def _fits(entry: Entry, run: Run) -> bool:
    """A run under the reference's generous limits stands in only for one well within the real."""
    return run.wall_seconds < entry.limits.seconds and run.memory_mb * 2 < entry.limits.memory_mb
