"""Inputs that may become tests: making them, and checking those that are chosen."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from judge.explain.causes.scope import LARGEST_INPUT
from judge.format.generating.extremes import is_largest
from judge.format.text import IllegalInput, read, values_by_variable
from judge.inputs.plan import SearchPlan
from judge.inputs.source import Case
from judge.inputs.stages import Kind, Stage
from judge.model import Verdict
from judge.notices import Notice
from judge.problems.readings import readings
from judge.running.job import Job
from judge.running.reference_budget import Effort
from judge.tasks.dispute import is_undefined
from judge.values import replace

_CHUNK = 25  # inputs between two looks at the clock

Span = tuple[Any, Any]  # the lowest and the highest of a variable's values in one input


@dataclass(frozen=True)
class Candidate:
    """An input with the reference's answer. Two are equal when their inputs are."""

    input: bytes
    answer: bytes = field(compare=False)
    stage: Stage = field(compare=False)
    name: str = field(default="", compare=False)  # of a listed case
    spans: Mapping[str, Span] = field(default_factory=dict, compare=False)  # of a small one

    @property
    def is_small(self) -> bool:
        """Whether it is quick enough to be run for every edit of the reference."""
        return max(len(self.input), len(self.answer)) <= LARGEST_INPUT


def drawn_candidates(
    job: Job, plan: SearchPlan, positions: range, deadline: float
) -> list[Candidate]:
    """The inputs of the search at these positions, as far as the reference answers them quickly."""
    job.reference.expect(plan.start_up)
    found: list[Candidate] = []
    for start in range(0, len(positions), _CHUNK):
        if time.time() > deadline and (found or positions.start):
            break
        drawn = ((at, plan.draw(job, at).input) for at in positions[start : start + _CHUNK])
        stages = {input: plan.step_at(at)[0] for at, input in drawn if input is not None}
        answers = job.reference.answers([*stages], plan.cold, Effort.EASY)
        found += [
            Candidate(input, answer, stages[input], spans=_spans(job, input))
            for input, answer in zip(stages, answers, strict=True)
            if answer is not None
        ]
    return found


def listed_candidate(job: Job, case: Case) -> Candidate | Notice | None:
    """None if there is no such legal input, and a Notice if the reference does not answer it."""
    input, size, _ = case.made(job)
    if input is None:
        return None
    if case.stage.kind is Kind.STORED and not case.file.verbatim:
        input = readings(input, None, exact=False)[-1].input
    is_sample = case.stage is Stage.SAMPLES
    answer = job.reference.ask(input, is_own=case.is_own, is_sample=is_sample).output
    if answer is None:
        return None if job.reference.found_illegal(input) else Notice("export: no answer")
    if case.answer is not None:
        result = job.check(input, answer, case.answer, case.file.checker)
        if result.verdict is not Verdict.AC:
            raise job.reference.failure(result, input, f" on {case.name}")
    format = job.problem.format
    is_full = bool(size and format and is_largest(format, size))
    name = case.shown_name(is_largest=is_full and job.problem.knowledge.is_complete)
    return Candidate(input, answer, case.stage, name, _spans(job, input))


def checked(job: Job, candidate: Candidate) -> Candidate | Notice:
    """The candidate with a fresh run's answer, or else why it is unfit to be a test."""
    input, reference = candidate.input, job.reference
    if (rejection := job.validators_rejection(input)) is not None:
        return Notice("export: rejected", why=rejection)
    is_sample = candidate.stage is Stage.SAMPLES
    answer = reference.ask(input, cached=False, insist=True, is_sample=is_sample).output
    if answer is None:
        return Notice("export: no answer")
    if is_undefined(job, reference.source, input) and not is_sample:
        return Notice("export: undefined", reference=reference.source.name)
    # This also shows that a checker accepts the answer.
    if (result := job.check(input, answer, candidate.answer)).verdict is not Verdict.AC:
        if answer == candidate.answer:
            raise reference.failure(result, input, " on its own answer")
        return Notice("export: answer changes", reference=reference.source.name)
    return replace(candidate, answer=answer)


def _spans(job: Job, input: bytes) -> dict[str, Span]:
    format, values = job.problem.format, dict[str, list[Any]]()
    if format is None or len(input) > LARGEST_INPUT:
        return {}
    with suppress(IllegalInput):
        data = read(format, input.decode(errors="replace"))
        for var, value in values_by_variable(format.top, data):
            values.setdefault(var.name, []).extend(_elements(value, len(var.shape)))
    spans = {}
    for name, its in values.items():
        with suppress(TypeError, ValueError):  # it has no values, or they have no order
            spans[name] = min(its), max(its)
    return spans


def _elements(value: Any, depth: int) -> Iterator[Any]:
    if depth > 1:
        for row in value:
            yield from _elements(row, depth - 1)
    else:
        yield from value if depth else [value]
