"""Running a copy of a program that counts its work line by line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from judge.errors import JudgeError
from judge.programs.build import CompileError
from judge.programs.file_io.path_guard import without_outside_paths
from judge.programs.metering.meters import MOST_LINES, PACES, Reading, metered_copies, reading_in
from judge.programs.sources import Source
from judge.running.job import Job
from judge.running.subject import Setup, Subject, limits_for, open_subject
from judge.source_edits.line_marks import with_line_marks
from judge.source_edits.syntax import parse
from judge.values import replace

_SECONDS = 3  # the meter stops a run long before, unless its work is hidden in a library


class LineMeter(Struct, frozen=True):
    subject: Subject
    lines: frozenset[int]  # that are counted; a reading's places are these

    def read(self, inputs: Sequence[bytes]) -> Iterator[Reading | None]:
        """The counts of each run, even if it crashes. None if it ran on uncounted."""
        for input, seen in zip(inputs, self.subject.run_all(inputs), strict=True):
            if seen.output is not None:
                yield reading_in(seen.output)
            elif self.subject.has_hung(seen):
                yield None
            else:
                run = (seen.result or self.subject.judge(input, None)).run
                yield reading_in(run.stdout) if run else None


def open_line_meter(job: Job, source: Source, cold: bool) -> LineMeter | None:
    """None if the program's lines cannot be counted here."""
    family = source.language.family
    if family not in PACES or job.problem.interactor or source.text.count("\n") >= MOST_LINES:
        return None
    text, lines = with_line_marks(parse(source.text, family, source.function))
    marked = replace(source, text=without_outside_paths(source, text))
    limits = replace(limits_for(job.problem, source), seconds=_SECONDS)
    # A native program starts at once, and only in a process of its own can it catch its crash.
    setup = Setup(limits, cold=cold or family == "c", patience=_SECONDS)
    with suppress(JudgeError):
        for copy in metered_copies(marked, by_line=True):
            if not isinstance(job.programs.build(copy), CompileError):
                return LineMeter(open_subject(job.problem, job.programs, copy, setup), lines)
    return None
