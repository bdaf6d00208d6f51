"""The shrinker's predicate: a step must be legal, keep the reference healthy and the verdict."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from judge.errors import ProblemFailure
from judge.jobs.batch import output_verdict
from judge.jobs.suspects import Entry, Suspect
from judge.model import Verdict
from judge.running.job import Job

ABOUT_OUTPUT = (Verdict.WA, Verdict.PE)


class StillFails:
    def __init__(self, job: Job, entry: Entry, suspect: Suspect, seconds: float) -> None:
        assert suspect.result is not None
        self.tried = 0
        self.smallest_doubt = math.inf  # values in an input that neither passed nor failed alike
        self._deadline = time.monotonic() + seconds
        self._job = job
        self._entry = entry
        self._source = job.problem.solutions[entry.index].source
        self._wanted = suspect.result.verdict
        # A failure beyond the search's sizes is worth waiting longer for a brute force.
        self._patient = suspect.stage not in ("tiny", "small") and self._wanted in ABOUT_OUTPUT
        took = suspect.result.run.cpu_seconds if suspect.result.run else 0
        self._limits = replace(entry.limits, seconds=min(entry.limits.seconds, 0.5 + 3 * took))

    def __call__(self, texts: Sequence[str]) -> list[bool]:
        failing: list[bool] = []
        most = 1 if self._job.reference.is_costly else len(texts)
        while len(failing) < len(texts) and not any(failing) and time.monotonic() < self._deadline:
            failing += self._some([text.encode() for text in texts[len(failing) :][:most]])
        self.tried += len(failing)
        return failing

    def _some(self, inputs: list[bytes]) -> list[bool]:
        """Answers for the first inputs: as many as one warm batch gets through, or else one."""
        job, entry, outputs = self._job, self._entry, None
        if not entry.cold and job.runs_warm(self._source, entry.sanitize):
            outputs = job.warm_outputs(self._source, entry.limits, inputs, self._limits.seconds)
        ended: list[bytes | None] = outputs or [None]
        inputs, failing = inputs[: len(ended)], []
        for input, answer, output in zip(inputs, self._answers(inputs), ended, strict=True):
            try:
                verdict = self._verdict(input, answer, output, warm=bool(outputs))
                failing.append(verdict is self._wanted and self._passes_validators(input))
            except ProblemFailure:
                verdict = None
                failing.append(False)
            if verdict not in (self._wanted, Verdict.AC):
                self.smallest_doubt = min(self.smallest_doubt, len(input.split()))
        return failing

    def _passes_validators(self, input: bytes) -> bool:
        # With no format, whoever proposes the inputs has asked the validators already.
        return self._job.problem.format is None or self._job.validators_objection(input) is None

    def _answers(self, inputs: list[bytes]) -> list[bytes | None]:
        reference = self._job.reference
        try:
            answers = reference.answers(inputs, self._entry.cold)
            return [
                reference.answer(input) if answer is None and self._patient else answer
                for input, answer in zip(inputs, answers, strict=True)
            ]
        except ProblemFailure:
            return [None] if len(inputs) == 1 else [self._answers([input])[0] for input in inputs]

    def _verdict(
        self, input: bytes, answer: bytes | None, output: bytes | None, warm: bool
    ) -> Verdict | None:
        job, about_output = self._job, self._wanted in ABOUT_OUTPUT
        if answer is None and (about_output or not job.problem.reference_may_be_slow):
            return None
        if output is not None:
            return Verdict.AC if answer is None else output_verdict(job, input, output, answer)
        if warm and about_output:
            return None
        sanitize = self._entry.sanitize
        return job.judge(
            self._source, input, answer, sanitize=sanitize, limits=self._limits
        ).verdict
