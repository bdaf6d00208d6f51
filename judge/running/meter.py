"""Running the metered copy of a program."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from judge.errors import JudgeError
from judge.programs.metering.meters import PACES, Pace, Reading, metered_copies, reading_in
from judge.programs.sources import Source
from judge.running.job import Job
from judge.running.subject import Setup, Subject, limits_for, open_subject
from judge.values import replace

_SECONDS = 3  # the meter stops a run long before, unless its work is hidden in a library


class Meter(Struct, frozen=True):
    subject: Subject
    pace: Pace
    fixed_steps: int  # what the program spends on the smallest input

    def read(self, inputs: Sequence[bytes]) -> list[Reading | None]:
        """The counts of each run; None if it crashed or ran on uncounted."""
        return [reading_in(seen.output) for seen in self.subject.run_all(inputs)]


def open_meter(job: Job, source: Source, small_input: bytes, cold: bool) -> Meter | None:
    """A meter for the program. None if its work cannot be counted here."""
    meters = job.kept(_meters)
    if source not in meters:
        meters[source] = None
        with suppress(JudgeError):
            meters[source] = _working_meter(job, source, small_input, cold)
    return meters[source]


def _meters(job: Job) -> dict[Source, Meter | None]:
    return {}


def _working_meter(job: Job, source: Source, small_input: bytes, cold: bool) -> Meter | None:
    limits = replace(limits_for(job.problem, source), seconds=_SECONDS)
    setup = Setup(limits, cold=cold, patience=_SECONDS)
    for copy in metered_copies(source):
        subject = open_subject(job.problem, job.programs, copy, setup)
        if reading := reading_in(subject.run([small_input])[0].output):
            pace = PACES[source.language.family]
            return (
                Meter(subject, pace, reading.total) if reading.total < pace.most_steps / 2 else None
            )
    return None
