"""The file of --statement, as a description that flags can be laid over."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judge.describe.reads.steps import Steps
from judge.describe.statement.read import read_statement
from judge.describe.statement.result import Statement, UnreadSetting
from judge.errors import UsageError
from judge.format.errors import FormatError
from judge.problems.case_files import written_cases
from judge.problems.description import Description
from judge.problems.knowledge import Doubts, Origin, Provenance
from judge.problems.loaders.containers.registry import statement_text
from judge.problems.loaders.settings import MEMORY_RANGE, SECONDS_RANGE
from judge.problems.loaders.site_detection import read_site_details
from judge.problems.loaders.statement_size import refuse_oversized
from judge.problems.parts import ErrorSource, Parts
from judge.problems.problem import Needs
from judge.programs.sources import Source
from judge.values import replace

_NOT_FOR_INTERACTOR = "it shows what the solution reads, and not the interactor's input"


@dataclass(frozen=True)
class _Reading(ErrorSource):
    """The user has not written these constraints, so a line and column would mean nothing."""

    name: str

    @contextmanager
    def annotate(self, key: str) -> Iterator[None]:
        try:
            yield
        except FormatError as error:
            if error.place.part == "format":
                raise
            said = error.describe(f"the constraints that were read from {self.name}")
            raise UsageError(f"{said}\nCorrect them with --where") from None


def load_statement(
    path: Path,
    text: str | None,
    flags: Parts,
    task: str | None = None,
    reference: Source | None = None,
    parameters: Sequence[str] = (),
) -> Description:
    """`text` is that of the file, if it has been read already."""
    name = "stdin" if str(path) == "-" else str(path)
    if text is None and path.parts[:1] in (("http:",), ("https:",)):
        raise UsageError("--statement reads no address: save the page, or paste it with `-`")
    text = statement_text(path) if text is None else text
    refuse_oversized(name, text)
    with _errors_of(name):
        found = read_statement(text, flags.format, task, reads_of(reference), parameters)
    if flags.format is not None and found.format is None:
        found = _despite_misfit(found, flags)
    # An interactive problem's samples and layout show the dialogue, which no program takes as
    # its input. --compare says that the problem is not interactive after all.
    is_dialogue = found.interactive and flags.compare is None
    format, no_format = found.format, found.no_format
    if is_dialogue and flags.interactor and flags.format is None:
        format, no_format = None, _NOT_FOR_INTERACTOR
    samples = () if is_dialogue else written_cases((s.input, s.answer) for s in found.samples)
    found = _within_ranges(found)
    where = None if format is None else found.where
    compare = ",".join(filter(None, (found.compare, found.determined))) or None
    marks = read_site_details(text)
    return Description(
        _Reading(name),
        Parts(format=format, where=where, compare=compare, tolerance=found.tolerance),
        found.title,
        found.seconds,
        found.memory_mb,
        samples,
        Provenance(
            Origin.STATED, Doubts(found.unread, found.assumed), explanations=found.explanations
        ),
        Needs(found.many_answers, found.interactive, no_format),
        unread_settings=tuple((each.key, each.words) for each in found.unread_settings),
        files=marks.files,
        likely_site=marks.site,
        exact_time=marks.exact_time,
    )


def reads_of(reference: Source | None) -> Steps:
    if reference is None:
        return ()
    from judge.describe.reads.source import steps_of

    return steps_of(reference.text, reference.language.family)


@contextmanager
def _errors_of(name: str) -> Iterator[None]:
    with ErrorSource().annotate("format"):
        try:
            yield
        except FormatError:  # in --format
            raise
        except UsageError as error:
            raise UsageError(f"{name}: {error}") from None


def _despite_misfit(found: Statement, flags: Parts) -> Statement:
    """The samples may have been misread, so a --where can stand in for all the constraints."""
    misfit = f"--format does not fit the statement: {found.no_format.rstrip('.')}."
    if flags.where is None:
        raise UsageError(f"{misfit}\nCorrect it, or pass all of its constraints as --where")
    unread = (*found.unread, f"{misfit} None of its constraints were read.")
    return replace(found, unread=unread, no_format="")


def _within_ranges(found: Statement) -> Statement:
    """A figure that no flag would take was misread: it is listed, and the default holds."""
    unread = list(found.unread_settings)
    if found.seconds and not SECONDS_RANGE[0] <= found.seconds <= SECONDS_RANGE[1]:
        unread.append(UnreadSetting("time_limit", f"{found.seconds:g} s"))
        found = replace(found, seconds=None)
    if found.memory_mb and not MEMORY_RANGE[0] <= found.memory_mb <= MEMORY_RANGE[1]:
        unread.append(UnreadSetting("memory_limit", f"{found.memory_mb:g} MB"))
        found = replace(found, memory_mb=None)
    return replace(found, unread_settings=tuple(unread))
