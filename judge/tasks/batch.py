"""One batch of the search: draw inputs, ask the reference, run the solutions, compare."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from judge.errors import ProblemFailure
from judge.inputs.plan import SearchPlan
from judge.inputs.source import DrawnInput
from judge.model import Result, Verdict, digest
from judge.running.job import Job, Submission
from judge.running.reference_budget import Effort
from judge.tasks.suspects import Suspect, Usage, usage_of
from judge.values import replace

FEWEST_POSITIONS = 2  # that a batch gets through, however slow they are
_ANSWER_SHOWN = 40  # bytes
_LARGEST_CHUNK = 100  # of cases whose outputs are held at once
_REDRAWS = 2  # of an input that the reference is too slow for

T = TypeVar("T")


# What the main process learns about one position: the input's digest, if it was judged; the key
# of its answer; `DrawnInput.covered`; and whether the reference was too slow. It is a plain tuple
# because thousands are pickled every second.
Summary = tuple[bytes | None, bytes, float | None, bool]


class BatchProgress(Struct, frozen=True):
    """How one solution did in a batch. It passed every position before `stop`."""

    stop: int
    seconds: float
    usage: Usage | None = None
    suspect: Suspect | None = None  # at `stop`
    broken: ProblemFailure | None = None  # the reference, a generator or the checker, at `stop`


class Batch(Struct, frozen=True):
    start: int
    summaries: list[Summary]
    per_solution: list[BatchProgress]  # one for each solution
    shared_seconds: float  # spent on inputs and answers
    largest_bytes: int
    reach: Mapping[str, int]  # of the reference, in the variables that make it slow
    last_news: int = 0  # the position of the last input that reached a new branch

    @property
    def stop(self) -> int:
        return self.start + len(self.summaries)


class _Case(NamedTuple):
    position: int
    input: bytes
    answer: bytes | None
    drawn: DrawnInput


def run_batch(
    job: Job, plan: SearchPlan, positions: range, submissions: Sequence[Submission], seconds: float
) -> Batch:
    """Run a batch. Drawing, answering and each solution stop after about `seconds`.

    A failure of the problem is returned with its position. It counts only if the search gets
    there, which does not depend on where batches end.
    """
    began, start = time.perf_counter(), positions.start
    job.reference.expect(plan.start_up)
    for submission in submissions:  # asking starts the workers, while the inputs are drawn
        job.subject(submission).runs_warm()
    job.reference.runs_warm(plan.cold)
    drawn, broken = _draw_all(job, plan, positions, seconds)
    answers: dict[int, bytes | None] = {}
    while True:
        try:
            _answer_all(job, plan, drawn, answers, seconds, began)
            break
        except ProblemFailure as error:
            stop = next((at for at in drawn if drawn[at].input == error.input), start)
            drawn, broken = {at: drawn[at] for at in range(start, stop)}, error
    summaries: list[Summary] = []
    cases = []
    for at, each in drawn.items():
        if each.input is not None and at not in answers:  # the time ran out here
            broken = None
            break
        if each.input is None or job.reference.found_illegal(each.input):
            summaries.append((None, b"", each.covered, False))
        elif answers[at] is None and not job.problem.has_no_answers:
            summaries.append((None, b"", each.covered, True))
        else:
            answer = _answer_key(answers[at] or b"")
            summaries.append((digest(each.input), answer, each.covered, False))
            cases.append(_Case(at, each.input, answers[at], each))
    stop, shared = start + len(summaries), time.perf_counter() - began
    per_solution = [
        _try(job, plan, e, cases, stop, shared / len(submissions), seconds) for e in submissions
    ]
    per_solution = [
        replace(each, broken=broken) if each.stop == stop else each for each in per_solution
    ]
    largest = max((len(case.input) for case in cases), default=0)
    news = max((case.position for case in cases if case.drawn.is_news), default=0)
    return Batch(start, summaries, per_solution, shared, largest, job.reference.reach(), news)


def _draw_all(
    job: Job, plan: SearchPlan, positions: range, seconds: float
) -> tuple[dict[int, DrawnInput], ProblemFailure | None]:
    """The inputs by position, with the failure that ended the drawing, if one did."""
    drawn: dict[int, DrawnInput] = {}
    deadline = 0.0
    for position in positions:
        if len(drawn) < FEWEST_POSITIONS:  # these pay for starting up
            deadline = time.perf_counter() + seconds
        elif time.perf_counter() > deadline:
            break
        try:
            drawn[position] = plan.draw(job, position)
        except ProblemFailure as error:
            return drawn, error
    return drawn, None


def _answer_all(
    job: Job,
    plan: SearchPlan,
    drawn: dict[int, DrawnInput],
    answers: dict[int, bytes | None],
    seconds: float,
    began: float,
) -> None:
    """Fill in `answers` while the time lasts. An input that is too slow may be drawn again."""
    reference = job.reference
    waiting = [at for at in drawn if drawn[at].input is not None and at not in answers]
    # Only a reference that may be slow needs watching, and one long batch is quicker.
    is_watched = reference.budget or reference.is_costly
    for chunk in _chunks(waiting, seconds) if is_watched else [waiting]:
        answers |= _answer_some(job, plan, drawn, chunk)
    last = next((at for at in reversed(drawn) if answers.get(at) is not None), None)
    if (
        last is not None
        and reference.runs_warm(plan.cold)
        and job.programs.spot_check_is_due(reference.source, time.perf_counter() - began)
        and not reference.agrees_fresh(drawn[last].input or b"", answers[last] or b"")
    ):
        answers.clear()
        _answer_all(job, plan, drawn, answers, seconds, began)


def _answer_some(
    job: Job, plan: SearchPlan, drawn: dict[int, DrawnInput], positions: list[int]
) -> dict[int, bytes | None]:
    found: dict[int, bytes | None] = {}

    def ask(some: list[int], effort: Effort) -> list[int]:
        """Ask the reference, and return the cases that stay unanswered."""
        answers = job.reference.answers([drawn[at].input or b"" for at in some], plan.cold, effort)
        found.update(zip(some, answers, strict=True))
        missing = (at for at in some if found[at] is None)
        return [at for at in missing if not job.reference.found_illegal(drawn[at].input or b"")]

    if job.problem.has_no_answers:
        return dict.fromkeys(positions)
    if job.problem.format is None:  # a generator's inputs cannot be made any easier
        ask(positions, Effort.SHORT)
        return _with_own_answered(job, drawn, found)
    # An enumeration moves on: its next inputs are as good as the one that was too slow.
    hard = [at for at in ask(positions, Effort.EASY) if drawn[at].covered is None]
    if job.problem.knowledge.is_reference_untried and not job.reference.budget:
        return _with_own_answered(job, drawn, found)  # it has failed, and would fail again
    for _ in range(_REDRAWS):
        for at in hard:
            if drawn[at].generator is None and (easier := plan.draw(job, at, easy=True)).input:
                drawn[at] = easier
        hard = ask(hard, Effort.EASY)
    ask(hard, Effort.SHORT)
    return _with_own_answered(job, drawn, found)


def _with_own_answered(
    job: Job, drawn: dict[int, DrawnInput], found: dict[int, bytes | None]
) -> dict[int, bytes | None]:
    """What the reference is forgiven on a validator's input is an error on its generator's."""
    for at in found if job.problem.describer else ():
        if found[at] is None and drawn[at].generator:
            found[at] = job.reference.ask(drawn[at].input or b"", Effort.SHORT, is_own=True).output
    return found


def _chunks(cases: list[T], seconds: float) -> Iterator[list[T]]:
    """The cases in growing runs, for as long as the time lasts."""
    if cases:
        yield cases[:1]  # untimed, as it may have to wait for the worker to start
    began, done, size = time.perf_counter(), 1, 1
    while done < len(cases) and size >= 1:
        yield cases[done : done + size]
        done += size
        took = time.perf_counter() - began + 1e-9
        size = int(min(8 * size, _LARGEST_CHUNK, max(seconds - took, 0) * (done - 1) / took))


def _try(
    job: Job,
    plan: SearchPlan,
    submission: Submission,
    cases: list[_Case],
    stop: int,
    overhead: float,
    seconds: float,
) -> BatchProgress:
    began, subject = time.perf_counter(), job.subject(submission)
    tolerated = job.solution(submission).tolerated
    usages: list[Usage | None] = []

    def progress(at: int, suspect: Suspect | None = None) -> BatchProgress:
        usage = max(filter(None, usages), key=lambda usage: usage.cpu_seconds, default=None)
        return BatchProgress(at, time.perf_counter() - began, usage, suspect)

    def passes_fresh(result: Result) -> bool:
        job.programs.spot_checked(subject.source, result.run)
        if passed := result.verdict is Verdict.AC or result.verdict in tolerated:
            usages.append(usage_of(result, "a small input"))
        return passed

    done, was_warm = 0, False
    try:
        for chunk in _chunks(cases, seconds):
            observations = subject.run_all([case.input for case in chunk])
            for case in chunk:
                seen = next(observations)
                result = subject.compare(seen, case.input, case.answer)
                was_warm = seen.result is None
                if result is None or (was_warm and result.verdict is not Verdict.AC):
                    return progress(case.position, _suspect(job, plan, case, None, seen.output))
                if not was_warm and not passes_fresh(result):
                    return progress(case.position, _suspect(job, plan, case, result))
                done += 1
        searched = time.perf_counter() - began + overhead
        if was_warm and job.programs.spot_check_is_due(subject.source, searched):
            result = subject.judge(case.input, case.answer)
            if not passes_fresh(result):
                return progress(case.position, _suspect(job, plan, case, result))
    except ProblemFailure as error:
        return replace(progress(case.position), broken=error)
    return progress(cases[done].position if done < len(cases) else stop)


def _suspect(
    job: Job, plan: SearchPlan, case: _Case, result: Result | None, warm_output: bytes | None = None
) -> Suspect:
    stage, generator = plan.step_at(case.position)[0], case.drawn.generator
    name = f"case {case.drawn.number + 1}" + (f" from {generator[0].name}" if generator else "")
    warm_answer = job.reference.runs_warm(plan.cold)
    return Suspect(
        stage, name, case.input, case.answer, result, warm_output, warm_answer, generator=generator
    )


def _answer_key(answer: bytes) -> bytes:
    """A short answer whole. A long one is its start and a digest, so that it is counted apart."""
    answer = answer.strip()
    return answer if len(answer) <= _ANSWER_SHOWN else answer[:_ANSWER_SHOWN] + digest(answer)


def abridged_answer(key: bytes) -> str:
    """The answer that a `Summary` holds, on one line."""
    start = " ".join(key[:_ANSWER_SHOWN].decode("utf-8", "replace").split())
    return f"{start}..." if len(key) > _ANSWER_SHOWN else start
