"""Judging one listed case in fresh processes, in each of the ways that it can be read."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct, field

from judge.checkers.kinds import Comparison
from judge.errors import ProblemFailure, UsageError
from judge.format.generating.extremes import is_largest
from judge.format.generating.sizes import Size, measure
from judge.format.text import IllegalInput, read
from judge.inputs.source import Case, MadeInput
from judge.inputs.stages import Stage
from judge.model import Limits, Result, Run, Verdict, digest
from judge.notices import Notice
from judge.problems.readings import Reading, readings, with_empty_line
from judge.process.pool.job_process import send_interim
from judge.programs.verdicts import run_verdict
from judge.results import Shrinking
from judge.running.job import Job, Submission
from judge.running.subject import observation_of
from judge.tasks.dispute import may_be_merely_slow
from judge.tasks.suspects import Suspect, Usage, usage_of
from judge.values import replace

_SMALL_BYTES = 100_000  # a pass on a larger file is not tried again, just to see if blanks matter
_FEW_SAVED = 8  # for so many, starting a worker would cost more than it saves

Finding = Suspect | Usage | None


class Judged(Struct, frozen=True):
    digest: bytes | None  # None: there was no input to judge
    findings: Sequence[Finding] = ()  # one for each solution
    answered: bool = True
    is_compared: bool = True
    blank: bool = False  # the reference printed nothing
    length: int = 0  # in bytes
    size: Size | None = None  # if it was measured
    is_largest: bool = False
    new_answers: Mapping[Path, bytes] = field(default_factory=dict)  # for these saved inputs
    reach: Mapping[str, int] = field(default_factory=dict)
    notices: Sequence[Notice] = ()  # kept with the case, to be told in the order of the cases


def judge_listed(
    job: Job,
    case: Case,
    submissions: Sequence[Submission],
    measures: bool = False,
    reference_wait: float = math.inf,
) -> Judged | ProblemFailure:
    """A failure of the problem is returned, not raised: an earlier case may end the run first.

    With `measures`, an input that comes with no size is read to get one, which is slow.
    """
    if job.reference.budget:
        job.reference.budget.wait_at_most(reference_wait)
    is_guess = case.file.may_be_illegal and not (job.problem.format or job.problem.validators)
    try:
        input, size, is_lowered = case.made(job)
        if input is None:
            return Judged(None, reach=job.reference.reach(), notices=job.take_notices())
        size = size or (_size_of(job, input) if measures else None)
        name = named_as_made(job, case, MadeInput(input, size, is_lowered))
        case = replace(case, input=input, name=name)
        judged = (_judge_guess if is_guess else _judge_case)(job, case, submissions)
        if judged.digest is None and case.original and not is_guess:
            judged = _judge_case(job, case.original, submissions)
    except ProblemFailure as error:
        return error
    reach, notices = job.reference.reach(), job.take_notices()
    return replace(judged, size=size, is_largest=_is_full(job, size), reach=reach, notices=notices)


def named_as_made(job: Job, case: Case, made: MadeInput) -> str:
    name = case.shown_name(_is_full(job, made.size) and job.problem.knowledge.is_complete)
    return name + ", lowered for the answer's bound" * made.is_lowered


def _is_full(job: Job, size: Size | None) -> bool:
    return bool(size and job.problem.format and is_largest(job.problem.format, size))


def _size_of(job: Job, input: bytes) -> Size | None:
    if format := job.problem.format:
        with suppress(IllegalInput):
            return measure(format, read(format, input.decode(errors="replace")))
    return None


def _judge_guess(job: Job, case: Case, submissions: Sequence[Submission]) -> Judged:
    """An input that may be illegal is reported only beside a failure on its legal original."""
    guess = _judge_case(job, case, submissions)
    legal = _judge_case(job, case.original, submissions) if case.original else Judged(None)
    findings = list(legal.findings) or [None] * len(submissions)
    for k, (submission, seen) in enumerate(zip(submissions, guess.findings, strict=False)):
        if not isinstance(seen, Suspect) or seen.result is None:
            continue
        if not isinstance(proof := findings[k], Suspect):
            name, verdict, file = (
                job.solution(submission).name,
                seen.result.verdict,
                case.file.input,
            )
            job.notices.append(Notice("fails a guess", name=name, verdict=verdict, file=file))
        elif proof.result and proof.result.verdict is seen.result.verdict is not Verdict.TLE:
            shrinking = Shrinking(proof.input, 0, False, True, proof.file, proof.answer)
            findings[k] = replace(seen, shrinking=shrinking)
    return replace(legal, findings=findings, new_answers={**guess.new_answers, **legal.new_answers})


def _judge_case(job: Job, case: Case, submissions: Sequence[Submission]) -> Judged:
    input = case.make(job)
    if input is None or not (ways := _legal_readings(job, case, input)):
        return Judged(None)
    job.notices += [case.file.notice] if case.file.notice else []
    sources = [job.solution(submission).source for submission in submissions]
    needs_run = job.problem.reference in sources
    try:
        if not needs_run and _has_unchanged_answer(job, case, ways, submissions[0].setup.cold):
            first, own_run = ways[0], None
        else:
            first, own_run = _first_answered(job, case, ways, needs_run)
    except ProblemFailure:
        if not (case.file.may_be_illegal or case.file.borrowed):
            raise
        job.notices.append(Notice("saved case breaks reference", case=case.name))
        return Judged(None)
    if _breaks_answer_bound(job, case, first):
        return Judged(None)
    is_untried = job.problem.knowledge.is_reference_untried
    if first.answer is None and is_untried and not may_be_merely_slow(input):
        return Judged(None, answered=False)  # what no reference can answer is no fair test
    others = [way for way in ways if (way.input, way.how) != (first.input, first.how)]
    send_interim(True)  # what is left is to run the solutions
    findings = [
        _judge_readings(job, case, submission, first, others, own_run) for submission in submissions
    ]
    answer, problem = first.answer, job.problem
    # Of a sample one may expect an answer. That other inputs have none is said once, for all.
    is_sample = case.stage is Stage.SAMPLES and not (case.file.given and case.file.verbatim)
    needs_none = problem.checker_stands_alone or (problem.has_no_answers and not is_sample)
    changed = case.stage == Stage.SAVED and job.problem.reference and answer != case.answer
    return Judged(
        digest(input),
        findings,
        answered=answer is not None or needs_none,
        is_compared=answer is not None or problem.checker_stands_alone,
        blank=not (answer or b"").strip(),
        length=len(input),
        new_answers={case.file.input: answer}
        if changed and case.file.input and answer is not None
        else {},
    )


def _legal_readings(job: Job, case: Case, input: bytes) -> list[Reading]:
    checker = case.file.checker or job.problem.checker
    exact = isinstance(checker, Comparison) and checker.mode == "exact"
    ways = (
        [Reading(input, case.answer)] if case.file.verbatim else readings(input, case.answer, exact)
    )
    if case.stage != Stage.SAVED and not case.file.given:
        return ways
    rejections = [job.rejection(way.input) for way in ways]
    if all(rejections):
        _pass_over(job, case, rejections[-1])
    return [way for way, rejection in zip(ways, rejections, strict=True) if rejection is None]


def _breaks_answer_bound(job: Job, case: Case, way: Reading) -> bool:
    if _is_sample(case):
        return False
    if bound := job.reference.found_illegal(way.input) or job.problem.broken_bound(way.answer):
        _pass_over(job, case, f"its answer breaks `{bound}`")
    return bool(bound)


def _is_sample(case: Case) -> bool:
    return case.stage is Stage.SAMPLES and not case.file.given


def _pass_over(job: Job, case: Case, why: str | None) -> None:
    """Say that a file is illegal. An input that was only made is dropped in silence."""
    if case.file.given:
        raise UsageError(f"{case.name} is not a legal input: {why}")
    if case.stage is Stage.SAVED and not case.file.borrowed:
        job.notices.append(Notice("saved case illegal", case=case.name, why=why))


def _has_unchanged_answer(job: Job, case: Case, ways: list[Reading], cold: bool) -> bool:
    """Among many saved cases, a warm reference that repeats the saved answer spares a fresh run."""
    input, answer = ways[0].input, ways[0].answer
    if case.stage is not Stage.SAVED or answer is None or len(input) > _SMALL_BYTES:
        return False
    if next(job.kept(_saved_cases_seen)) < _FEW_SAVED or not job.reference.runs_warm(cold):
        return False
    with suppress(ProblemFailure):
        return job.reference.answers([input], cold) == [answer]
    return False


def _saved_cases_seen(job: Job) -> Iterator[int]:
    return count()


def _first_answered(
    job: Job, case: Case, ways: list[Reading], needs_run: bool
) -> tuple[Reading, Run | None]:
    """The first reading that the reference is right on, and its run."""
    rescue = None if case.file.verbatim else with_empty_line(ways[0])
    failures = []
    for way in filter(None, [*ways, rescue]):
        try:
            return _answered(job, case, way, needs_run)
        except ProblemFailure as failure:
            failures.append(failure)
    raise failures[len(ways) - 1]


def _answered(
    job: Job, case: Case, way: Reading, needs_run: bool = False
) -> tuple[Reading, Run | None]:
    problem = job.problem
    if problem.interactor is not None:
        return replace(way, answer=way.answer or b""), None
    if problem.reference is None or (way.answer is not None and problem.complete_tests):
        return way, None
    if _may_defeat_reference(job, case):
        return replace(way, answer=job.reference.ask_briefly(way.input)), None
    own, run = job.reference.ask(
        way.input, cached=not needs_run, is_own=case.is_own, is_sample=_is_sample(case)
    )
    # A saved answer came from the reference as it was then, which may have been corrected since.
    answer = own if way.answer is None or case.stage == Stage.SAVED else way.answer
    if own is not None and answer is not None:
        result = job.check(way.input, own, answer, case.file.checker)
        if result.verdict is not Verdict.AC:
            failed = replace(result, run=run)
            raise job.reference.failure(failed, way.input, f" on {case.name}")
    return replace(way, answer=answer), run


def _may_defeat_reference(job: Job, case: Case) -> bool:
    """Whether the input was evolved to be slow, so that the reference may be too slow too."""
    is_unanswered = case.stage is Stage.SAVED and case.answer is None
    is_trusted = not (
        job.problem.reference_may_be_slow or job.problem.knowledge.is_reference_untried
    )
    return (case.stage is Stage.SLOWEST and not job.problem.knowledge.is_reference_untried) or (
        is_unanswered and is_trusted
    )


def _judge_readings(
    job: Job,
    case: Case,
    submission: Submission,
    first: Reading,
    others: Sequence[Reading],
    own_run: Run | None,
) -> Finding:
    """A solution that is right on any reading passes."""
    solution = job.solution(submission)
    passing = (Verdict.AC, *solution.tolerated)
    tried = [(first, _run(job, case, submission, first, own_run))]
    is_ambiguous = bool(others)
    if not case.file.verbatim and tried[0][1].verdict is Verdict.RE:
        others = [*others, *filter(None, [with_empty_line(first)])]
    for way in others:
        if len(first.input) > _SMALL_BYTES and tried[-1][1].verdict in passing:
            break
        try:
            way = way if way.answer is not None else _answered(job, case, way)[0]
        except ProblemFailure:
            continue
        if (way.answer is None) == (first.answer is None):
            tried.append((way, _run(job, case, submission, way)))
    # Of failures that differ, the tidiest reading's is likeliest to show the real mistake.
    alike = len({(result.verdict, result.reason) for _, result in tried}) == 1
    way, result = min(
        tried if alike else reversed(tried),
        key=lambda pair: (pair[1].verdict not in passing, pair[1].verdict is Verdict.RE),
    )
    for other, its in tried:
        if its.verdict is not result.verdict:
            job.notices.append(
                Notice(
                    "reading matters",
                    case=case.name,
                    name=solution.name,
                    verdicts=(result.verdict, its.verdict),
                    readings=(way.how, other.how),
                )
            )
            break
    if result.verdict in passing:
        usage = usage_of(result, case.name, case.recipe)
        return replace(usage, result=result) if usage and submission.keeps_output else usage
    # A copy of an ambiguous file would keep just one reading, so the file itself is replayed.
    is_kept = is_ambiguous or case.stage == Stage.SAVED or case.file.may_be_illegal
    return Suspect(
        case.stage,
        case.name,
        way.input,
        way.answer,
        result,
        checker=case.file.checker,
        file=case.file.input if is_kept else None,
        recipe=case.recipe,
    )


def _run(
    job: Job, case: Case, submission: Submission, way: Reading, own_run: Run | None = None
) -> Result:
    """A solution that is the reference itself need not run twice."""
    subject, limits, result = job.subject(submission), submission.setup.limits, None
    is_reference = subject.source == job.problem.reference and not submission.setup.sanitize
    if own_run and is_reference and _is_well_within(own_run, limits):
        seen = observation_of(run_verdict(own_run, limits, subject.source))
        result = subject.compare(seen, way.input, way.answer, case.file.checker)
    return result or subject.judge(way.input, way.answer, case.file.checker)


def _is_well_within(run: Run, limits: Limits) -> bool:
    """Whether a run under the reference's generous limits is well within the solution's too."""
    return run.wall_seconds < limits.seconds and run.memory_mb * 2 < limits.memory_mb
