"""Judging one given or constructed input in fresh processes, inside a job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.checkers.kinds import Checker, Tool
from judge.checkers.tools import build_helper
from judge.errors import UsageError
from judge.model import Result, Run, Verdict
from judge.programs.build import CompileError
from judge.programs.sources import Source
from judge.workflows.job import Job
from judge.workflows.suspects import Entry, Suspect, Usage, digest, usage_of


@dataclass(frozen=True)
class FixedCase:
    stage: str
    name: str
    input: bytes | Callable[[Job], bytes | None]  # a large one is made where it is judged
    answer: bytes | None = None
    checker: Checker | None = None


@dataclass(frozen=True)
class Judged:
    digest: bytes | None  # None: there was no input to judge
    verdicts: Sequence[Suspect | Usage | None] = ()
    unanswered_values: int | None = None  # its size, if it was run without an answer
    notes: tuple[str, ...] = ()


def build_solution(job: Job, entry: Entry, searches: bool) -> str | None:
    """The compiler's message, if it does not compile."""
    source = job.problem.solutions[entry.index].source
    program = job.program(source, entry.sanitize)
    if searches and not entry.cold and job.runs_warm(source, entry.sanitize):
        job.warm_up(source, entry.limits)  # its driver may need compiling too
    return program.message if isinstance(program, CompileError) else None


def build_reference(job: Job) -> None:
    job.reference.require_built()


def build_tool(job: Job, tool: Tool | Source) -> None:
    build_helper(tool.source if isinstance(tool, Tool) else tool)


def judge_fixed(job: Job, case: FixedCase, entries: Sequence[Entry]) -> Judged:
    input = case.input if isinstance(case.input, bytes) else case.input(job)
    if input is None or not _is_usable(job, case, input):
        return Judged(None, notes=job.take_notes())
    problem = job.problem
    sources = [problem.solutions[entry.index].source for entry in entries]
    job.reference.last_run = None
    answer = _answer(job, case, input, needs_run=problem.reference in sources)
    own_run = job.reference.last_run
    verdicts: list[Suspect | Usage | None] = []
    for entry, source in zip(entries, sources, strict=True):
        if own_run and source == problem.reference and not entry.sanitize and _fits(entry, own_run):
            result = job.verdict(source, own_run, entry.limits, input, answer, case.checker)
        else:
            result = job.judge(
                source,
                input,
                answer,
                sanitize=entry.sanitize,
                checker=case.checker,
                limits=entry.limits,
            )
        if (
            result.verdict is Verdict.AC
            or result.verdict in problem.solutions[entry.index].tolerated
        ):
            verdicts.append(usage_of(result, case.name))
        else:
            verdicts.append(
                Suspect(case.stage, case.name, input, answer, result, checker=case.checker)
            )
    unanswered = len(input.split()) if answer is None else None
    return Judged(digest(input), verdicts, unanswered, job.take_notes())


def _fits(entry: Entry, run: Run) -> bool:
    """A run under the reference's generous limits stands in only for one well within the real."""
    return run.wall_seconds < entry.limits.seconds and run.memory_mb * 2 < entry.limits.memory_mb


def _is_usable(job: Job, case: FixedCase, input: bytes) -> bool:
    if case.stage not in ("saved", "given") or (objection := job.objection(input)) is None:
        return True
    if case.stage == "given":
        raise UsageError(f"{case.name} is not a legal input: {objection}")
    job.note(f"the saved case {case.name} is passed over, as it is no longer legal: {objection}")
    return False


def _answer(job: Job, case: FixedCase, input: bytes, needs_run: bool) -> bytes | None:
    problem = job.problem
    if problem.interactor is not None:
        return case.answer or b""
    if problem.reference is None or (case.answer is not None and problem.complete_tests):
        return case.answer
    own = job.reference.answer(input, cached=not needs_run)
    # A saved answer came from the reference as it was then, which may have been corrected since.
    answer = own if case.answer is None or case.stage == "saved" else case.answer
    if own is not None and answer is not None:
        result = job.check(input, own, answer, case.checker)
        if result.verdict is not Verdict.AC:
            failed = Result(result.verdict, result.reason, job.reference.last_run)
            raise job.reference.failure(failed, input, f" on {case.name}")
    return answer
