"""Whether a failure on an input from a validator is to be believed.

A validator may allow what the statement rules out, and the problem's own solutions were tried only
on the real tests. So such an input accuses a solution only where they are at ease with it.
"""

from judge.inputs.stages import Stage
from judge.model import ABOUT_OUTPUT, LARGE_INPUT_BYTES, Result, Verdict
from judge.notices import Notice
from judge.problems.case_files import case_bytes
from judge.problems.problem import PASSES, Problem
from judge.programs.sources import Source
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.running.subject import Setup, Subject, limits_for
from judge.values import replace

_SAMPLES_TRIED = 3
_LONG_WAIT = 15  # seconds, or five time limits, for a right solution that is slow


def may_be_disputed(problem: Problem, stage: Stage, is_from_generator: bool) -> bool:
    is_made_here = stage is Stage.SAVED or (stage.is_generated and stage is not Stage.WORST)
    return problem.describer is not None and is_made_here and not is_from_generator


def may_be_merely_slow(input: bytes) -> bool:
    """On a small input, a right solution that runs out of time is in an endless loop."""
    return len(input) >= LARGE_INPUT_BYTES


def is_a_reference(job: Job, submission: Submission) -> bool:
    solution, problem = job.solution(submission), job.problem
    texts = (
        {each.text for each in problem.references}
        if problem.knowledge.is_reference_untried
        else set()
    )
    return solution.expected == PASSES and solution.source.text in texts


def dispute(job: Job, submission: Submission, failure: Failure) -> Notice | None:
    """Why the input proves nothing against the solution, if it does not."""
    problem, input, verdict = job.problem, failure.input, failure.result.verdict
    if job.validators_rejection(input) is not None:  # only a warm one may have seen it so far
        return Notice("validator differs")
    if not problem.knowledge.is_reference_untried:
        return None
    results = {each: _run(job, submission, each, input) for each in problem.references}
    outputs = {s: r.run.stdout for s, r in results.items() if r.verdict is Verdict.AC and r.run}
    if not outputs:
        slow = [source for source, result in results.items() if result.verdict is Verdict.TLE]
        if slow and verdict not in ABOUT_OUTPUT and _ends_at_last(job, slow[0], input):
            return None
        source, result = next(iter(results.items()))
        return Notice("reference fails", name=source.name, verdict=result.verdict)
    if verdict not in ABOUT_OUTPUT or failure.answer is None:
        return None
    for source, output in outputs.items():
        if job.check(input, output, failure.answer).verdict is not Verdict.AC:
            return Notice("references disagree", name=source.name)
    if len(outputs) == 1 and is_undefined(job, source := next(iter(outputs)), input):
        return Notice("reference is undefined", name=source.name)
    return None


def _run(job: Job, submission: Submission, source: Source, input: bytes) -> Result:
    """Run a source under the limits that it would have as a solution, measured ones included."""
    problem = job.problem
    limits = limits_for(problem, source)
    if problem.time_multiplier:
        limits = replace(limits, seconds=submission.setup.limits.seconds)
    return Subject(problem, job.programs, source, Setup(limits)).judge(input, None)


def _ends_at_last(job: Job, source: Source, input: bytes) -> bool:
    """A right solution may share a solution's weakness, which is no sign of an illegal input."""
    hung, limits = job.kept(_hung_sources), limits_for(job.problem, source)
    if source in hung or not may_be_merely_slow(input):
        return False
    limits = replace(limits, seconds=max(_LONG_WAIT, 5 * limits.seconds))
    verdict = Subject(job.problem, job.programs, source, Setup(limits)).judge(input, None).verdict
    hung += [source] if verdict is Verdict.TLE else []
    return verdict is Verdict.AC


def _hung_sources(job: Job) -> list[Source]:
    """The sources that have timed out once, which is enough."""
    return []


def is_undefined(job: Job, source: Source, input: bytes) -> bool:
    """Whether sanitizers find an overflow or the like, in a program that passes its samples."""
    if not source.language.sanitize:
        return False
    setup = Setup(limits_for(job.problem, source, sanitize=True), sanitize=True)
    subject = Subject(job.problem, job.programs, source, setup)
    samples = (case_bytes(each)[0] for each in job.problem.samples[:_SAMPLES_TRIED])
    return subject.judge(input, None).verdict is Verdict.RE and all(
        subject.judge(sample, None).verdict is Verdict.AC for sample in samples
    )
