"""Trying edits of a solution on inputs that it is known to pass or fail."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from judge.errors import ProblemFailure
from judge.explain.causes.trials import Trial, passes
from judge.model import Verdict
from judge.results import Failure
from judge.running.edit_runners import EditRunner, SeparateBuilds, shared_runner
from judge.running.job import Job, Submission
from judge.running.subject import Subject
from judge.source_edits.edit import Edit

_GATE, _CORE = 4, 12  # failing inputs that every edit meets; inputs of each kind that score it
_LEAST_SECONDS, _SLOWDOWN = 0.01, 5  # an edited run is stopped at this many times the slowest
_AFTER_A_BUILD = 2  # seconds at least, however long that took


@dataclass(frozen=True)
class Score:
    """The score of an edit that fixes some failing input, or at least brings an output nearer."""

    edit: Edit
    mended: float = 0  # the share of the failing inputs
    broken: float = 0  # the share of the passing ones
    agrees: bool = False  # on every input
    nearer: float = 0  # the share of the counterexample's wrong words that it puts right


class Screened(NamedTuple):
    scores: list[Score]
    untried: int  # edits for which no time was left


def score_edits(
    job: Job,
    submission: Submission,
    failure: Failure,
    trials: Sequence[Trial],
    edits: Sequence[Edit],
    seconds: float,
    is_alone: bool,
) -> Screened | None:
    """Score edits for as long as the time lasts. None if they have to be built one by one."""
    began = time.monotonic()
    edit_runner = (
        SeparateBuilds(job, submission, edits)
        if is_alone
        else shared_runner(job, submission, edits)
    )
    if edit_runner is None:
        return None
    with closing(edit_runner):
        scorer = _Scorer(job.subject(submission), edit_runner, failure, trials)
        if not (is_alone or scorer.calibrate()):
            return None
        deadline = max(began + seconds, time.monotonic() + max(_AFTER_A_BUILD, seconds / 2))
        runnable = set(edit_runner.edits)
        waiting, scores = [each for each in reversed(edits) if each in runnable], []
        while waiting and time.monotonic() < deadline:
            scores.append(scorer.score(waiting.pop(), deadline))
        return Screened([*filter(None, scores)], len(waiting))


class _Scorer:
    def __init__(
        self, subject: Subject, edit_runner: EditRunner, failure: Failure, trials: Sequence[Trial]
    ) -> None:
        self._subject, self._edit_runner = subject, edit_runner
        self._failing = [each for each in trials if each.fails]
        self._passing = [each for each in trials if not each.fails]
        self._gate = 1 if isinstance(edit_runner, SeparateBuilds) else _GATE
        self._hangs, run = failure.result.verdict is Verdict.TLE, failure.result.run
        self._seconds = 0.2 + (2 * run.cpu_seconds if run and not self._hangs else 0)
        self._outputs: dict[bytes, bytes | None] = {}  # of the latest runs, by input
        self._counterexample, self._own_output = trials[0], run.stdout if run else b""

    def calibrate(self) -> bool:
        """Whether the solution itself behaves here as it did. That also shows how long it takes."""
        core = self._passing[:_CORE]
        self._failing[:_CORE] = [t for t in self._failing[:_CORE] if not self._passes(None, t)]
        if not (self._failing and all(self._passed(None, core))):
            return False
        seconds = [0.0]
        for trial in core + self._failing[: 0 if self._hangs else _CORE]:
            began = time.perf_counter()
            self._passes(None, trial)
            seconds.append(time.perf_counter() - began)
        self._seconds = _LEAST_SECONDS + _SLOWDOWN * max(seconds)
        self._gate = _GATE if max(seconds) < _LEAST_SECONDS else 1
        return True

    def score(self, edit: Edit, deadline: float) -> Score | None:
        failing, passing = self._failing[:_CORE], self._passing[:_CORE]
        mended = [*self._passed(edit, failing[: self._gate], crashes=1)]
        if not any(mended):
            return Score(edit, nearer=nearer) if (nearer := self._came_nearer()) else None
        mended += self._passed(edit, failing[len(mended) :], crashes=3)
        broken = len(passing) - sum(self._passed(edit, passing, crashes=3))
        if broken or sum(mended) < len(failing):
            return Score(edit, sum(mended) / len(failing), broken / max(len(passing), 1))
        rest = [*filter(None, chain(*zip_longest(self._failing[_CORE:], self._passing[_CORE:])))]
        for count, passed in enumerate(self._passed(edit, rest, crashes=1, patience=5)):
            if not passed:
                share = 1 / (count / 2 + _CORE + 1)
                return Score(edit, 1 - share) if rest[count].fails else Score(edit, 1, share)
            if time.monotonic() > deadline:
                break
        return Score(edit, 1, 0, agrees=True)

    def _came_nearer(self) -> float:
        """How much the output came nearer the answer, as when a debug print is removed."""
        answer, output = (
            self._counterexample.answer or b"",
            self._outputs.get(self._counterexample.input),
        )
        if output is None or len(output) > 10_000 or len(output.split()) < len(answer.split()):
            return 0
        before = _distance(self._own_output, answer)
        return max(before - _distance(output, answer), 0) / max(before, 1)

    def _passes(self, edit: Edit | None, trial: Trial) -> bool:
        return next(self._passed(edit, [trial]))

    def _passed(
        self, edit: Edit | None, trials: Sequence[Trial], crashes: int = _CORE, patience: int = 1
    ) -> Iterator[bool]:
        """Whether each trial passes. It stops after a few bad endings, as those may be slow."""
        done, self._outputs = 0, {}
        while done < len(trials) and crashes:
            some = trials[done : done + max(_CORE, done)]
            observations = self._edit_runner.run(
                edit, [t.input for t in some], self._seconds * patience
            )
            for trial, seen in zip(some, observations, strict=False):
                self._outputs[trial.input] = seen.output
                try:
                    yield passes(self._subject, seen, trial.input, trial.answer)
                except ProblemFailure:  # a checker may choke on what an edit prints
                    yield False
            done, crashes = done + len(observations), crashes - (observations[-1].output is None)


def _distance(output: bytes, answer: bytes) -> int:
    """The number of words that only one of the two texts has."""
    got, wanted = Counter(output[:10_000].split()), Counter(answer[:10_000].split())
    return (got - wanted).total() + (wanted - got).total()
