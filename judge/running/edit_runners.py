"""Running many edits of one solution, each as cheaply as its language allows.

All run under the solution's own limits and confinement. What they show only picks the edits that
are then built and searched like any solution.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from judge.errors import JudgeError
from judge.programs.build import CompileError, Program
from judge.programs.file_io.path_guard import without_outside_paths
from judge.programs.functions.harness import harness_files
from judge.programs.sources import Source
from judge.programs.warm import WarmUnavailable, WarmWorker, can_run_warm
from judge.running.job import Job, Submission
from judge.running.subject import Observation
from judge.source_edits.combining import NO_EDIT, combine, header, host_of, switch_text
from judge.source_edits.edit import Edit
from judge.source_edits.syntax import parse
from judge.values import replace

_MOST_BUILDS = 7  # each without the edits that the one before was refused for
_QUICK_BUILD = {
    "c": ("-O0", "-w", "-fno-diagnostics-show-caret"),
    "java": ("-Xmaxerrs", "100000"),
}
_PATIENCE = 0.15  # seconds beyond its limit, for an edit that its timer does not stop


class EditRunner(ABC):
    edits: Sequence[Edit]  # those that can be run

    @abstractmethod
    def run(self, edit: Edit | None, inputs: Sequence[bytes], seconds: float) -> list[Observation]:
        """As Subject.run. None is the solution as it stands."""

    def close(self) -> None:
        return


class SeparateBuilds(EditRunner):
    """Builds each edit by itself."""

    def __init__(self, job: Job, submission: Submission, edits: Sequence[Edit]) -> None:
        self._job, self._entry, self.edits = job, submission, edits

    def run(self, edit: Edit | None, inputs: Sequence[bytes], seconds: float) -> list[Observation]:
        submission = self._entry
        limits = replace(
            submission.setup.limits, seconds=min(submission.setup.limits.seconds, 1 + seconds)
        )
        if edit:
            submission = replace(
                submission, edited=edit.apply(self._job.solution(submission).source.text)
            )
        # Most fail their first input, and are not worth a worker.
        setup = {"limits": limits, "cold": submission.setup.cold or len(inputs) == 1}
        try:
            return self._job.subject(submission.with_setup(**setup)).run(inputs)
        except JudgeError:
            return [Observation(None)]


class _InOneWorker(EditRunner):
    def __init__(self, program: Program, submission: Submission, edits: Sequence[Edit]) -> None:
        self._program, self.edits = program, edits
        self._limits = replace(submission.setup.limits, output_mb=1)
        self._worker = WarmWorker(program, self._limits)

    def close(self) -> None:
        self._worker.close()

    def _outputs(self, inputs: Sequence[bytes], seconds: float) -> list[Observation]:
        try:
            return [*map(Observation, self._worker.run(inputs, seconds + _PATIENCE))]
        except WarmUnavailable:  # this edit has spoilt the worker for the others
            self._worker.close()
            self._worker = WarmWorker(self._program, self._limits)
            return [Observation(None)]


class _Swapped(_InOneWorker):
    """Python's worker is given one text after another."""

    def run(self, edit: Edit | None, inputs: Sequence[bytes], seconds: float) -> list[Observation]:
        text = edit.apply(self._text) if edit else self._text
        source = self._program.source
        entry, *_ = harness_files(source, without_outside_paths(source, text)).values()
        self._worker.switch_to(entry, seconds)
        return self._outputs(inputs, seconds)

    @cached_property
    def _text(self) -> str:
        source = self._program.source
        return parse(source.text, "python", source.function).without_unused()


class _Switched(_InOneWorker):
    """One program holds them all."""

    def run(self, edit: Edit | None, inputs: Sequence[bytes], seconds: float) -> list[Observation]:
        chosen = header(self._numbers[edit] if edit else NO_EDIT, seconds)
        return self._outputs([chosen + input for input in inputs], seconds)

    @cached_property
    def _numbers(self) -> dict[Edit, int]:
        return {edit: number for number, edit in enumerate(self.edits)}


def shared_runner(job: Job, submission: Submission, edits: Sequence[Edit]) -> EditRunner | None:
    """A runner for all the edits that compile. None if they cannot share a process here."""
    source = job.solution(submission).source
    own = job.programs.build(source)
    if job.problem.interactor or submission.setup.cold or submission.setup.sanitize:
        return None
    with suppress(WarmUnavailable, JudgeError):
        if isinstance(own, Program) and can_run_warm(own):
            if source.language.family == "python":
                return _Swapped(own, submission, edits)
            return _combined(job, submission, source, edits)
    return None


def _combined(
    job: Job, submission: Submission, source: Source, edits: Sequence[Edit]
) -> EditRunner | None:
    family = source.language.family
    parsed = parse(source.text, family, source.function)
    hosts = {edit: host for edit in edits if (host := host_of(parsed, edit))}
    source, edits = replace(source, flags=source.flags + _QUICK_BUILD.get(family, ())), list(hosts)
    if family == "c":
        switch = (f"judge_switch{source.language.extensions[0]}", switch_text("c").encode())
        source = replace(source, companions=(*source.companions, switch))
    if family == "java":
        java, *options = source.language.run
        run = (java, "-XX:-DontCompileHugeMethods", *options)
        source = replace(source, language=replace(source.language, run=run))
    for failures in range(_MOST_BUILDS):
        combined = combine(parsed, edits, hosts)
        built = job.programs.build(
            replace(source, text=without_outside_paths(source, combined.text))
        )
        if not isinstance(built, CompileError):
            return _Switched(built, submission, combined.edits)
        blamed = combined.blamed_for(built.lines, by_host=failures >= 2)
        edits = [edit for edit in edits if edit not in blamed]
    return None
