"""The reference's answers: fresh and cached, or warm for the search.

An answer that breaks the bounds on the answer is withheld, so that nothing is compared with it.
`found_illegal` tells such an input from one that merely has no answer.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import NamedTuple

from judge.checkers.tools import check
from judge.errors import ProblemFailure, UsageError
from judge.model import Limits, Result, Run, Verdict, digest
from judge.notices import Notice
from judge.problems.case_files import case_bytes
from judge.problems.problem import Problem
from judge.programs.build import CompileError, Program
from judge.programs.crashes import places_text
from judge.programs.sources import Source
from judge.running.answer_cache import answer_path, read_answer, write_answer
from judge.running.cache import Cache
from judge.running.programs import Programs
from judge.running.reference_budget import Effort, ReferenceBudget, StartUp
from judge.running.size_caps import Sizes
from judge.running.subject import Setup, Subject, limits_for, open_subject
from judge.values import replace

_COSTLY_SECONDS, _SLOWEST_RUNTIME_SECONDS = 0.25, 1.5
_WARM_PATIENCE, _TRUSTED_WARM_PATIENCE = 0.1, 2.0
_SLOW_ANSWERS_KEPT, _ILLEGAL_INPUTS_KEPT = 50, 100_000
_REPEATS, _QUICK_BYTES = 3, 5000
_LEAST_WAIT, _LONGEST_WAIT = 1, 15  # seconds, for an input from a validator


class Answer(NamedTuple):
    output: bytes | None = None  # None: a brute force is too slow for it, or it may be illegal
    run: Run | None = None  # None also when the output was cached


class Reference:
    def __init__(self, problem: Problem, programs: Programs) -> None:
        self._problem, self._programs = problem, programs
        self._slow_answers: Cache[bytes, bytes] = Cache(_SLOW_ANSWERS_KEPT)
        self._broken_bounds: Cache[bytes, str] = Cache(_ILLEGAL_INPUTS_KEPT)  # by input's digest
        self.is_costly = False  # see StartUp
        self.budget: ReferenceBudget | None = None  # None: it must answer every input
        if problem.reference is not None and problem.reference_may_be_slow:
            limit = limits_for(problem, problem.reference).seconds
            self.budget = ReferenceBudget(problem.format, limit, problem.reference_seconds)

    @property
    def source(self) -> Source:
        if self._problem.reference is None:
            raise UsageError(f"{self._problem.id} has no reference; name one with --against")
        return self._problem.reference

    def program(self) -> Program:
        if isinstance(program := self._programs.build(self.source), CompileError):
            raise ProblemFailure(
                f"the reference {self.source.name} does not compile:\n{program.message}"
            )
        return program

    def reach(self) -> Sizes:
        return self.budget.reach() if self.budget else {}

    def reaching(self, answered: bytes | None) -> AbstractContextManager[None]:
        """Meanwhile it is asked about every input that is no larger than one that it answered."""
        return self.budget.reaching(answered) if self.budget and answered else nullcontext()

    def runs_warm(self, cold: bool) -> bool:
        """Whether `answers` runs it warm."""
        is_asked = self._problem.reference is not None and self._problem.interactor is None
        return is_asked and self._subject(cold).runs_warm()

    def measure_start_up(self, smallest: bytes, cold: bool) -> StartUp:
        if (run := self.ask(smallest, cached=False).run) is None:
            return StartUp()
        seconds = max(run.cpu_seconds, run.wall_seconds)
        # A warm worker saves a runtime's start, from its second case on, but not the program's.
        if _COSTLY_SECONDS < seconds < _SLOWEST_RUNTIME_SECONDS:
            outputs = self._subject(cold, patience=seconds / 3).warm_outputs([smallest, smallest])
            if outputs and None not in outputs:
                return StartUp(seconds)
        return StartUp(seconds, is_costly=seconds > _COSTLY_SECONDS)

    def expect(self, start_up: StartUp) -> None:
        """Use the start-up time that one job has measured for all of them."""
        self.is_costly = start_up.is_costly
        if self.budget and self.budget.start_up is None:
            self.budget.start_up = start_up.seconds

    def ask(
        self,
        input: bytes,
        effort: Effort = Effort.LONG,
        *,
        cached: bool = True,
        insist: bool = False,
        is_own: bool = False,
        is_sample: bool = False,
    ) -> Answer:
        """A fresh run's answer; with `insist`, even if an input like this was too slow.

        `is_own` says that the input came with the problem, and not from its validator.
        A sample is legal whatever its answer is.
        """
        if is_sample:
            return self._ask(input, effort, cached, insist, is_own)
        if self.found_illegal(input):
            return Answer()
        output, run = self._ask(input, effort, cached, insist, is_own)
        return Answer(self._if_legal(input, output), run)

    def found_illegal(self, input: bytes) -> str | None:
        """The bound that its answer broke, if the reference has been asked about this input."""
        return self._broken_bounds.get(digest(input)) if self._broken_bounds else None

    def _if_legal(self, input: bytes, answer: bytes | None) -> bytes | None:
        if bound := self._problem.broken_bound(answer):
            self._broken_bounds[digest(input)] = bound
        return None if bound else answer

    def _ask(
        self, input: bytes, effort: Effort, cached: bool, insist: bool, is_own: bool
    ) -> Answer:
        if self._problem.interactor is not None:
            return Answer(b"")
        if self._problem.reference is None:
            return Answer()
        path = answer_path(self.program(), input)
        known = self._slow_answers.get(digest(input)) if cached else None
        if cached and known is None and path:
            known = read_answer(path)
        is_trusted = self._problem.knowledge.is_reference_untried and is_own
        if known is not None or (not (insist or is_trusted) and self._rules_out(input, effort)):
            return Answer(known)
        if self._problem.knowledge.is_reference_untried and not is_own:
            run, second_opinion = self._run_in_doubt(input, effort)
        else:
            run, second_opinion = self._run(input, effort, is_own), None
        if run is None:
            return Answer(second_opinion)
        if path:
            write_answer(path, run.stdout)
        elif run.wall_seconds > _WARM_PATIENCE:
            self._slow_answers[digest(input)] = run.stdout
        return Answer(run.stdout, run)

    def ask_briefly(self, input: bytes) -> bytes | None:
        """Ask about an input built to be slow: the time is short, and failing is no error."""
        if self.found_illegal(input) or self._rules_out(input, Effort.SHORT):
            return None
        if (path := answer_path(self.program(), input)) and (known := read_answer(path)):
            return self._if_legal(input, known)
        seconds = limits_for(self._problem, self.source).seconds
        seconds = min(self.budget.seconds(Effort.SHORT), seconds) if self.budget else seconds
        result = self._subject(cold=True, seconds=seconds).judge(input, None)
        if result.verdict is not Verdict.AC or result.run is None:
            return None
        if path:
            write_answer(path, result.run.stdout)
        return self._if_legal(input, result.run.stdout)

    def begin(self, inputs: Sequence[bytes], cold: bool) -> None:
        """Start on the inputs that `answers` is about to be asked for."""
        if self.runs_warm(cold):
            self._subject(cold).begin([i for i in inputs if not self._rules_out(i, Effort.SHORT)])

    def answers(
        self, inputs: Sequence[bytes], cold: bool, effort: Effort = Effort.SHORT
    ) -> list[bytes | None]:
        """The answers, warm where possible.

        The search confirms with `ask` whatever it will report.
        """
        if self._problem.interactor is not None:
            return [b""] * len(inputs)
        found: list[bytes | None] = [None] * len(inputs)
        if self._problem.reference is None:
            return found
        waiting = list(range(len(inputs)))
        patience = _TRUSTED_WARM_PATIENCE
        if self.budget:
            patience = _WARM_PATIENCE + (self.budget.start_up or 0) / 2
        subject = self._subject(cold, patience=patience)
        while waiting := [k for k in waiting if not self._rules_out(inputs[k], effort)]:
            outputs = subject.warm_outputs([inputs[k] for k in waiting]) or [None]
            for k, output in zip(waiting, outputs, strict=False):
                if output is not None and self.budget:
                    self.budget.record_answer(inputs[k])
                answer = self._if_legal(inputs[k], output)
                found[k] = self.ask(inputs[k], effort).output if output is None else answer
            waiting = waiting[len(outputs) :]
        return found

    def agrees_fresh(self, input: bytes, warm_answer: bytes) -> bool:
        """Whether a fresh run repeats a warm answer.

        If not, the reference runs fresh from now on.
        """
        fresh, run = self.ask(input, cached=False)
        self._programs.spot_checked(self.source, run)
        if fresh is None or self._same(input, warm_answer, fresh):
            return True
        again = self.ask(input, cached=False).output
        if again is not None and not self._same(input, again, fresh):
            raise self._unsteady(input)
        self._programs.go_cold(self.source, Notice("warm answers differ"))
        return False

    def require_steady(self, input: bytes, answer: bytes, accused: Source) -> None:
        """Raise if the reference does not repeat its answer, so that no solution is blamed."""
        if accused.text == self.source.text:
            raise self._unsteady(input)
        # One that runs warm has given this answer twice already.
        if len(input) < _QUICK_BYTES and not (self.is_costly or self.runs_warm(cold=False)):
            for again in (self.ask(input, cached=False).output for _ in range(_REPEATS)):
                if again is not None and not self._same(input, again, answer):
                    raise self._unsteady(input)

    def _unsteady(self, input: bytes) -> ProblemFailure:
        message = f"the reference {self.source.name} is non-deterministic: its answer changes"
        return ProblemFailure(message, input)

    def failure(self, result: Result, input: bytes, where: str = "") -> ProblemFailure:
        message = f"the reference {self.source.name} failed{where}: {result.verdict}"
        message += f" ({result.reason})" if result.reason else ""
        message += places_text(result)
        stderr = result.run.stderr.decode("utf-8", "replace").strip() if result.run else ""
        return ProblemFailure("\n".join([message, *stderr.splitlines()[-6:]]), input)

    @cached_property
    def _generous_limits(self) -> Limits:
        """The reference's own limits, whatever the user asks of the solutions."""
        given = limits_for(self._problem, self.source)
        return Limits(max(30, given.seconds * 5), max(2048, given.memory_mb), given.output_mb)

    @cached_property
    def _passes_samples(self) -> bool:
        subject = self._subject(cold=True)
        inputs = (case_bytes(sample)[0] for sample in self._problem.samples)
        return all(subject.judge(input, None).verdict is Verdict.AC for input in inputs)

    def _subject(self, cold: bool, patience: float = 0, seconds: float | None = None) -> Subject:
        limits = self._generous_limits
        limits = replace(limits, seconds=seconds) if seconds else limits
        setup = Setup(limits, cold=cold or self.is_costly, patience=patience)
        return open_subject(self._problem, self._programs, self.source, setup)

    def _rules_out(self, input: bytes, effort: Effort) -> bool:
        return self.budget is not None and self.budget.rules_out(input, effort)

    def _run_in_doubt(self, input: bytes, effort: Effort) -> tuple[Run | None, bytes | None]:
        """The reference's run, or else the answer of another reference.

        Failing is no error here.
        """
        problem, results = self._problem, []
        for source in problem.references:
            seconds = min(max(limits_for(problem, source).seconds, _LEAST_WAIT), _LONGEST_WAIT)
            setup = Setup(replace(self._generous_limits, seconds=seconds), cold=True)
            results.append(open_subject(problem, self._programs, source, setup).judge(input, None))
            if results[0].verdict is Verdict.CE:
                self.program()  # which raises
            if results[-1].verdict is Verdict.AC:
                break
        own, last = results[0], results[-1]
        if own.verdict is not Verdict.AC:
            self._programs.notices.append(
                Notice("reference fails", name=self.source.name, verdict=own.verdict)
            )
        if last.verdict is Verdict.AC and last.run:
            if self.budget:
                self.budget.record_answer(input, last.run)
            return (last.run, None) if last is own else (None, last.run.stdout)
        if own.verdict is Verdict.TLE:  # from now on it is spared what it would be as slow for
            self.budget = self.budget or ReferenceBudget(problem.format, seconds, seconds)
            self.budget.excuses(input, own, effort)
        return None, None

    def _run(self, input: bytes, effort: Effort, is_own: bool) -> Run | None:
        budget = self.budget if self._problem.reference_may_be_slow else None
        seconds = budget.seconds(effort) if budget else None
        result = self._subject(cold=True, seconds=seconds).judge(input, None)
        if result.verdict is Verdict.AC:
            if budget:
                budget.record_answer(input, result.run)
            return result.run
        if budget and budget.excuses(input, result, effort):
            return None
        is_forgiven = self._problem.knowledge.excuses_reference and not (
            is_own and self._problem.derived
        )
        if result.verdict is Verdict.RE and is_forgiven and self._passes_samples:
            return None
        raise self.failure(result, input)

    def _same(self, input: bytes, output: bytes, answer: bytes) -> bool:
        checker, runner = self._problem.checker, self._programs.runner
        return (
            output == answer or check(checker, runner, input, output, answer).verdict is Verdict.AC
        )
