"""The shrinker's predicate: a step must be legal, keep the reference healthy and the verdict."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import compress

from judge.errors import ProblemFailure
from judge.inputs.stages import Kind
from judge.model import ABOUT_OUTPUT, Verdict
from judge.problems.answer_doubts import answer_doubt
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.running.subject import Observation, Subject
from judge.values import replace

_SMALL_BYTES = 100_000  # the enumeration that proves an input smallest makes none as long
# A smaller input that takes far longer than the failing one is a hang. The first is given the
# benefit of the doubt, as the machine may be busy, and each further one gets less of it.
_TIMES_AS_LONG, _FIRST_MARGIN, _LEAST_MARGIN = 3, 0.5, 0.015
_MOST_LOST = 2.0  # seconds spent on hangs since the last smaller input, after which it gives up
# Shrinking ends once an input of so few bytes has got no shorter for so many seconds.
_SHORT_BYTES, _IDLE_SECONDS = 100, 10
_SLOW_ANSWER = 0.25  # seconds
_CHECKPOINT_SECONDS = 0.4  # between two, at least


class StillFails:
    is_about_answers = True  # if not, its passes prove nothing of smaller inputs

    def __init__(
        self,
        job: Job,
        submission: Submission,
        failure: Failure,
        seconds: float,
        checkpoint: Callable[[bytes, int], object] | None = None,
    ) -> None:
        """Now and then `checkpoint` gets the shortest input that has failed, and the trials."""
        self.tried = 0
        self._checkpoint, self._next_checkpoint = checkpoint, time.monotonic() + _CHECKPOINT_SECONDS
        self._shortest = self._checked = failure.input
        self._improved = time.monotonic()
        self.undecided: list[str] = []  # small inputs that neither passed nor failed alike
        self._deadline = time.monotonic() + seconds
        self._job = job
        self._answer, self._is_slow = failure.answer, job.reference.is_costly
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
        self._submission, self._took = submission, run.cpu_seconds if run else 0
        self._margin, self._lost = _FIRST_MARGIN, 0.0
        self._subject = self._impatient_subject()
        self._runs_to_the_end = self._wanted in ABOUT_OUTPUT and self._subject.runs_warm()

    def __call__(self, texts: Sequence[str]) -> list[bool]:
        failing: list[bool] = []
        most = 1 if self._job.reference.is_costly or self._is_slow else len(texts)
        while len(failing) < len(texts) and not any(failing) and self._goes_on():
            inputs = [text.encode() for text in texts[len(failing) :][:most]]
            failing += (answers := self._some(inputs))
            self.tried += len(answers)
            self._keep_shortest(compress(inputs, answers))
        return failing

    def _goes_on(self) -> bool:
        most_lost = max(_MOST_LOST, 4 * self._subject.setup.patience)
        now = time.monotonic()
        is_idle = len(self._shortest) <= _SHORT_BYTES and now > self._improved + _IDLE_SECONDS
        return now < self._deadline and self._lost < most_lost and not is_idle

    def _impatient_subject(self) -> Subject:
        limits = self._submission.setup.limits
        seconds = min(limits.seconds, self._margin + _TIMES_AS_LONG * self._took)
        setup = {"limits": replace(limits, seconds=seconds), "patience": seconds}
        return self._job.subject(self._submission.with_setup(**setup))

    def _keep_shortest(self, failing: Iterable[bytes]) -> None:
        if (shortest := min([self._shortest, *failing], key=len)) != self._shortest:
            self._shortest, self._lost, self._improved = shortest, 0, time.monotonic()
        began = time.monotonic()
        if self._checkpoint and shortest != self._checked and began > self._next_checkpoint:
            self._checked = shortest
            self._checkpoint(shortest, self.tried)
            now = time.monotonic()  # they take a tenth of the time at most
            self._next_checkpoint = now + max(_CHECKPOINT_SECONDS, 9 * (now - began))

    def _run(self, inputs: list[bytes]) -> list[Observation]:
        observations = self._subject.run(inputs)
        if self._subject.has_hung(observations[-1]):
            self._lost += self._subject.setup.patience
            self._margin = max(self._margin / 3, _LEAST_MARGIN)
            self._subject = self._impatient_subject()
        return observations

    def _some(self, inputs: list[bytes]) -> list[bool]:
        """Answers for the first inputs: as many as one run of the subject gets through."""
        if self._runs_to_the_end:  # so every answer will be needed, and another core can make them
            self._job.reference.begin(inputs, self._subject.setup.cold)
        try:
            observations = self._run(inputs)
        except ProblemFailure:  # the interactor has failed, on an input that is no use then
            self._leave_undecided(inputs[0])
            return [False]
        self._runs_to_the_end &= len(observations) == len(inputs)
        inputs, failing = inputs[: len(observations)], []
        if self._is_likely_right(observations):
            self._leave_undecided(inputs[0])
            return [False]
        began = time.monotonic()
        answers = self._answers(inputs)
        self._is_slow = time.monotonic() - began > _SLOW_ANSWER * len(inputs)
        for input, answer, seen in zip(inputs, answers, observations, strict=True):
            if self._job.reference.found_illegal(input):
                failing.append(False)
                continue
            try:
                verdict = self._verdict(input, answer, seen)
                failing.append(verdict is self._wanted and self._passes_validators(input))
            except ProblemFailure:
                verdict = None
                failing.append(False)
            self._answer = answer if failing[-1] else self._answer
            if verdict not in (self._wanted, Verdict.AC):
                self._leave_undecided(input)
        return failing

    def _is_likely_right(self, observations: Sequence[Observation]) -> bool:
        """A slow reference is spared where the solution now prints its last known answer."""
        if not (self._is_slow and self._wanted in ABOUT_OUTPUT and self._answer):
            return False
        return [each.output for each in observations] == [self._answer]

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
