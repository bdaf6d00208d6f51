"""The shrinker's predicate: a step must be legal, keep the reference healthy and the verdict."""

import time
from collections.abc import Sequence

from judge.errors import ProblemFailure
from judge.inputs.stages import Kind
from judge.model import ABOUT_OUTPUT, Verdict
from judge.problems.answer_doubts import answer_doubt
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.running.subject import Observation
from judge.values import replace

_SMALL_BYTES = 100_000  # the enumeration that proves an input smallest makes none as long


class StillFails:
    def __init__(self, job: Job, submission: Submission, failure: Failure, seconds: float) -> None:
        self.tried = 0
        self.undecided: list[str] = []  # small inputs that neither passed nor failed alike
        self._deadline = time.monotonic() + seconds
        self._job = job
        self._wanted = failure.result.verdict
        run = failure.result.run
        # A failure on an input that is known to keep the bounds on the answer stays such a one.
        self._is_sure = job.problem.bounds_answer and not answer_doubt(
            job.problem, failure.answer, self._wanted, run.stdout if run else None
        )
        # A failure beyond the search's sizes is worth waiting longer for a brute force.
        self._waits_longer = (
            failure.stage.kind is not Kind.SEARCHED and self._wanted in ABOUT_OUTPUT
        )
        # A smaller input that takes far longer than this one is a hang, and not worth waiting for.
        limits, took = submission.setup.limits, run.cpu_seconds if run else 0
        limits = replace(limits, seconds=min(limits.seconds, 0.5 + 3 * took))
        self._subject = job.subject(submission.with_setup(limits=limits, patience=limits.seconds))
        self._runs_to_the_end = self._wanted in ABOUT_OUTPUT and self._subject.runs_warm()

    def __call__(self, texts: Sequence[str]) -> list[bool]:
        failing: list[bool] = []
        most = 1 if self._job.reference.is_costly else len(texts)
        while len(failing) < len(texts) and not any(failing) and time.monotonic() < self._deadline:
            failing += self._some([text.encode() for text in texts[len(failing) :][:most]])
        self.tried += len(failing)
        return failing

    def _some(self, inputs: list[bytes]) -> list[bool]:
        """Answers for the first inputs: as many as one run of the subject gets through."""
        if self._runs_to_the_end:  # so every answer will be needed, and another core can make them
            self._job.reference.begin(inputs, self._subject.setup.cold)
        try:
            observations = self._subject.run(inputs)
        except ProblemFailure:  # the interactor has failed, on an input that is no use then
            self._leave_undecided(inputs[0])
            return [False]
        self._runs_to_the_end &= len(observations) == len(inputs)
        inputs, failing = inputs[: len(observations)], []
        for input, answer, seen in zip(inputs, self._answers(inputs), observations, strict=True):
            if self._job.reference.found_illegal(input):
                failing.append(False)
                continue
            try:
                verdict = self._verdict(input, answer, seen)
                failing.append(verdict is self._wanted and self._passes_validators(input))
            except ProblemFailure:
                verdict = None
                failing.append(False)
            if verdict not in (self._wanted, Verdict.AC):
                self._leave_undecided(input)
        return failing

    def _leave_undecided(self, input: bytes) -> None:
        if len(input) <= _SMALL_BYTES:
            self.undecided.append(input.decode())

    def _passes_validators(self, input: bytes) -> bool:
        # With no format, whoever proposes the inputs has asked the validators already.
        return self._job.problem.format is None or self._job.seems_legal(input)

    def _answers(self, inputs: list[bytes]) -> list[bytes | None]:
        reference = self._job.reference
        try:
            answers = reference.answers(inputs, self._subject.setup.cold)
            return [
                reference.ask(input).output if answer is None and self._waits_longer else answer
                for input, answer in zip(inputs, answers, strict=True)
            ]
        except ProblemFailure:
            return [None] if len(inputs) == 1 else [self._answers([input])[0] for input in inputs]

    def _verdict(self, input: bytes, answer: bytes | None, seen: Observation) -> Verdict | None:
        about_output = self._wanted in ABOUT_OUTPUT
        problem = self._job.problem
        needs_answer = about_output or not problem.reference_may_be_slow
        if answer is None and needs_answer and not problem.has_no_answers:
            return None
        result = self._subject.compare(seen, input, answer)
        if result is None and not about_output:
            result = self._subject.judge(input, answer)
        if result is None or (
            self._is_sure and answer_doubt(problem, answer, result.verdict, seen.output)
        ):
            return None
        return result.verdict
