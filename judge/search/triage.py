"""Triage of an input that seems to fail: confirm it, shrink and explain it, save it."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from judge.errors import ProblemFailure
from judge.inputs.stages import Kind, Stage
from judge.model import OVER_LIMIT, Verdict, digest
from judge.notices import Notice
from judge.options import Options
from judge.problems.answer_doubts import answer_doubt
from judge.problems.case_files import is_sample
from judge.problems.knowledge import Doubts
from judge.problems.problem import Problem
from judge.problems.store.cases import Store, save_case
from judge.results import Failure, Found, Preliminary, Progress
from judge.search.dispatcher import Dispatcher
from judge.search.long_output import keep_output
from judge.search.solution_state import SolutionState
from judge.search.tally import Tally
from judge.tasks.confirm import Cleared, confirm
from judge.tasks.dispute import may_be_disputed
from judge.tasks.suspects import Suspect, usage_of
from judge.values import replace

_PATIENCE = 0.8  # seconds; a failure that is not ready by then is shown as it stands
_READABLE_BYTES = 200


class Triage:
    def __init__(
        self,
        problem: Problem,
        dispatcher: Dispatcher,
        tally: Tally,
        options: Options,
        shrinks: bool,
    ) -> None:
        self._problem, self._dispatcher, self._tally = problem, dispatcher, tally
        self._options, self.shrinks = options, shrinks
        self.confirming: dict[SolutionState, bool] = {}  # each with whether it runs alone
        self._refining: set[SolutionState] = set()
        self.held: dict[SolutionState, Future[Any] | None] = {}  # each with its task, if that runs
        self._best: dict[SolutionState, Failure] = {}  # confirmed, and not yet reported

    @property
    def takes_every_job(self) -> bool:
        taken = len(self.confirming) + len(self._refining)
        return any(self.confirming.values()) or taken >= self._dispatcher.executor.jobs

    @property
    def pending(self) -> list[SolutionState]:
        return [*dict.fromkeys([*self.confirming, *self._best])]

    def investigate(
        self,
        state: SolutionState,
        suspect: Suspect,
        cleared: Callable[[Cleared], object] = lambda cleared: None,
        shrinks: bool = True,
        may_hold: bool = False,
    ) -> None:
        """Start on a suspect.

        Its solution waits until it is reported or `cleared`; the others go on. With `may_hold`, the
        search of small inputs goes on for it too, and a failure that stays large is held until
        `release_held`, in case that search finds a smaller one.
        """
        due = time.monotonic() + _PATIENCE

        def improved(failure: Failure, is_urgent: bool = False) -> None:
            nonlocal due
            self._best[state] = failure
            if due < math.inf and (is_urgent or time.monotonic() > due):
                due = math.inf
                outcome = state.outcome(self._tally.cases(state))
                shown = replace(outcome, failure=self.with_doubts(failure))
                self._dispatcher.listen(Preliminary(shown))

        def refined(failure: Failure) -> None:
            if state in self.held and (len(failure.input) > _READABLE_BYTES or state.suspected):
                self.held[state] = None
                improved(failure, is_urgent=True)
            else:
                self.report(state, failure)

        def decided(found: Failure | Cleared) -> None:
            self.confirming.pop(state, None)
            if isinstance(found, Cleared):
                state.suspected = False
                self._tally.disputed |= {digest(suspect.input)} if found.is_disputed else set()
                usage = usage_of(found.result, suspect.case, suspect.recipe)
                state.record(usage, is_large=suspect.stage.kind is Kind.BUILT)
                cleared(found)
                return
            from judge.tasks.refine import refine  # a run that finds nothing never shrinks

            self._drop_held(state)
            self._best[state] = found
            how = (self.shrinks and shrinks, self._options.seed, suspect.generator)
            refining = self._dispatcher.launch(
                refine, state.submission, found, *how, then=refined, meanwhile=improved
            )
            if may_hold and found.result.verdict not in OVER_LIMIT:
                state.suspected, self.held[state] = False, refining
            else:
                self._refining.add(state)

        state.suspected, result = True, suspect.result
        slow = result.verdict is Verdict.TLE if result else suspect.warm_output is None
        # Other jobs slow a run down, so it has the machine to itself before it is called TLE.
        alone = slow and Verdict.TLE not in state.solution.expected
        is_open = may_be_disputed(self._problem, suspect.stage, suspect.generator is not None)
        is_open |= bool(self._problem.validators) and suspect.stage.kind is Kind.SEARCHED
        if result is not None and not (alone or suspect.warm_answer or is_open):
            decided(suspect.failure(result))
        else:
            self.confirming[state] = alone
            self._dispatcher.launch(
                confirm, state.submission, suspect, then=decided, meanwhile=improved, alone=alone
            )

    def release_held(self) -> None:
        """The search has found nothing smaller, so these failures stand."""
        held, self.held = self.held, {}
        for state, refining in held.items():
            state.suspected = True
            if refining is None:
                self.report(state, self._best[state])
            else:
                self._refining.add(state)

    def _drop_held(self, state: SolutionState) -> None:
        if refining := self.held.pop(state, None):
            self._dispatcher.abandon(refining)

    def decide(
        self, state: SolutionState, suspect: Suspect, shrinks: bool = True
    ) -> Cleared | None:
        """Investigate a suspect and wait. None if it was reported."""
        cleared: list[Cleared] = []
        self.investigate(state, suspect, cleared.append, shrinks)
        self.settle()
        return cleared[0] if cleared else None

    def settle(self) -> None:
        """Wait until every suspect is cleared or reported."""
        while self.confirming or self._refining:
            step = "confirming" if self.confirming else "shrinking"
            if self.shrinks:
                name = self.pending[0].solution.name
                self._dispatcher.listen(Progress(step, self._tally.entered, name))
            self._dispatcher.advance()

    @contextmanager
    def reporting_at_any_end(self) -> Iterator[None]:
        """If an error or Ctrl-C ends the run, what is confirmed is shown and saved as it stands."""
        broken_on = None
        try:
            yield
        except ProblemFailure as error:
            broken_on = error.input  # nobody is blamed for the input that the problem fails on
            raise
        finally:
            for state in self.confirming:  # nothing has been proved against these
                state.suspected = False
            for state, failure in list(self._best.items()):
                if failure.input != broken_on:
                    self.report(state, failure)

    def report(self, state: SolutionState, failure: Failure) -> None:
        self._drop_held(state)
        self._refining.discard(state)
        self._best.pop(state, None)
        store = self._options.store
        if store and failure.stage is not Stage.BUILD and failure.input_file is None:
            try:
                failure = _saved(store, failure)
            except OSError as error:
                notice = Notice("cannot save", folder=store.folder, reason=error.strerror)
                self._dispatcher.note(notice)
        failure = replace(failure, kept=keep_output(store, state.solution.name, failure.result))
        state.failure = failure = self.with_doubts(failure)
        state.hardest = None if failure.recipe else state.hardest
        state.record(usage_of(failure.result, failure.case, failure.recipe))
        self._dispatcher.listen(Found(state.outcome(self._tally.cases(state))))

    def with_doubts(self, failure: Failure) -> Failure:
        """The failure with its doubts.

        Only a sample, as it stands, is sure to meet the conditions that were left unread.
        """
        problem, run = self._problem, failure.result.run
        if failure.stage is Stage.BUILD:
            return failure
        doubt = answer_doubt(
            problem, failure.answer, failure.result.verdict, run.stdout if run else None
        )
        doubts = replace(Doubts() if problem.knowledge.is_sound else problem.doubts, answer=doubt)
        if not doubts or is_sample(problem, failure.input):
            return failure
        return replace(failure, doubts=doubts)


def _saved(store: Store, failure: Failure) -> Failure:
    """The failure with the paths of its files."""
    case, shrinking = (failure.input, failure.answer), failure.shrinking
    if shrinking is None or not shrinking.inferred:
        return replace(failure, input_file=save_case(store, case).input)
    saved = save_case(store, case, (shrinking.original, shrinking.original_answer))
    shrinking = replace(shrinking, original_file=saved.original.input if saved.original else None)
    return replace(failure, input_file=saved.input, shrinking=shrinking)
