"""With no reference: solutions that disagree with each other."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from judge.errors import JudgeError
from judge.inputs.plan import SearchPlan
from judge.inputs.source import Case
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.results import Disagreement, Failure
from judge.running.job import Job, Submission
from judge.tasks.shrinking import shrunk
from judge.tasks.suspects import Suspect
from judge.values import replace

Inputs = range | Case  # positions of the search, or one large input
Side = tuple[list[Submission], bytes]


def cases_of(job: Job, plan: SearchPlan, inputs: Inputs) -> Iterator[Suspect]:
    if isinstance(inputs, Case):
        if (input := inputs.make(job)) is not None and not (
            inputs.stage is Stage.SAVED and job.rejection(input)
        ):
            file = inputs.file.input if inputs.stage is Stage.SAVED or inputs.file.given else None
            yield Suspect(inputs.stage, inputs.name, input, None, file=file)
        return
    for position in inputs:
        drawn = plan.draw(job, position)
        if drawn.input is not None:
            stage, name = plan.step_at(position)[0], f"case {drawn.number + 1}"
            yield Suspect(stage, name, drawn.input, None, generator=drawn.generator)


def find_disagreements(
    job: Job, submissions: Sequence[Submission], plan: SearchPlan, inputs: Inputs
) -> tuple[int, dict[object, Suspect]]:
    """How many inputs were compared; and for each way in which they split up, the first input."""
    cases = list(cases_of(job, plan, inputs))
    texts, found = [case.input for case in cases], dict[object, Suspect]()
    subjects = [
        job.subject(e.with_setup(cold=True) if isinstance(inputs, Case) else e) for e in submissions
    ]
    outputs = [[seen.output for seen in each.run_all(texts)] for each in subjects]
    for case, *printed in zip(cases, *outputs, strict=True):
        if len(sides := _sides(job, submissions, case.input, printed)) > 1:
            found.setdefault(tuple(tuple(e.index for e in side) for side, _ in sides), case)
    return len(cases), found


def confirm_disagreement(
    job: Job, submissions: Sequence[Submission], case: Suspect, seed: int
) -> Disagreement | None:
    """Shrink a disagreement, and confirm it in fresh processes."""
    if len(sides := _fresh_sides(job, submissions, case.input)) < 2:
        return None
    input = case.input
    # For the shrinker, one side plays the reference. That says nothing of which is right.
    ((one, *_), answer), ((other, *_), _) = sides[:2]
    staged = replace(job.problem, reference=job.solution(one).source, brute_force=True)
    with closing(Job(staged)) as its_job, suppress(JudgeError):
        result = its_job.subject(other).judge(input, answer)
        failure = Failure(result, case.stage, case.case, input, answer)
        smaller = shrunk(its_job, other, failure, seed, case.generator)
        if (
            not smaller.is_guessed
            and len(again := _fresh_sides(job, submissions, smaller.input)) > 1
        ):
            input, sides = smaller.input, again
    named = ((tuple(job.solution(e).name for e in side), output) for side, output in sides)
    return Disagreement(input, tuple(named))


def _fresh_sides(job: Job, submissions: Sequence[Submission], input: bytes) -> list[Side]:
    printed = [
        job.subject(each.with_setup(cold=True)).run([input])[0].output for each in submissions
    ]
    return _sides(job, submissions, input, printed)


def _sides(
    job: Job, submissions: Sequence[Submission], input: bytes, printed: Sequence[bytes | None]
) -> list[Side]:
    """The solutions grouped by output, the larger group first. One with no output is in none."""
    sides: list[Side] = []
    for submission, output in zip(submissions, printed, strict=True):
        if output is not None:
            alike = (
                s
                for s, its in sides
                if its == output or job.check(input, output, its).verdict is Verdict.AC
            )
            if (side := next(alike, None)) is None:
                sides.append((side := [], output))
            side.append(submission)
    return sorted(sides, key=lambda each: -len(each[0]))
