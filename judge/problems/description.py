"""What a statement or a settings file says of a problem, and laying that over the Problem."""

from msgspec import Struct, field

from judge.checkers.compare import mode_name
from judge.checkers.kinds import Checker, Comparison
from judge.errors import UsageError
from judge.format.text import is_readable
from judge.model import Limits
from judge.notices import Notice
from judge.problems.case_files import case_bytes, small_samples
from judge.problems.knowledge import Doubts, Origin, Provenance
from judge.problems.parts import ErrorSource, Parts, read_format, with_parts
from judge.problems.problem import CaseFile, Needs, Problem
from judge.problems.site_rules import checker_on_site
from judge.programs.file_io.task_files import TaskFiles
from judge.programs.languages import Languages
from judge.programs.sites.profiles import Site, site_at, site_named
from judge.values import replace


class Description(Struct, frozen=True):
    """What it does not say is None or empty, and leaves the problem as it was."""

    error_source: ErrorSource
    parts: Parts
    title: str = ""
    seconds: float | None = None
    memory_mb: float | None = None
    samples: tuple[CaseFile, ...] = ()
    provenance: Provenance = field(default_factory=Provenance)
    needs: Needs = field(default_factory=Needs)
    url: str = ""
    files: TaskFiles = field(default_factory=TaskFiles)
    checker: Checker | None = None  # one that `parts` cannot spell
    notes: tuple[Notice, ...] = ()
    unread_settings: tuple[tuple[str, str], ...] = ()  # a key, and words that were not understood
    site: str | None = None  # the name of its site, which holds over that of its url
    likely_site: Site | None = None  # the one that a statement seems to come from
    exact_time: bool = False


def with_description(
    problem: Problem, description: Description, languages: Languages, correction: str | None = None
) -> Problem:
    """`correction` is a --where for the description's constraints."""
    parts, said, seconds = description.parts, description.provenance, description.seconds
    site = site_at(description.url) or problem.site or description.likely_site
    if description.site is not None:
        with description.error_source.annotate("site"):
            site = site_named(description.site)
    limits = Limits(
        seconds or problem.limits.seconds,
        description.memory_mb or problem.limits.memory_mb,
        problem.limits.output_mb,
    )
    problem = replace(
        problem,
        title=description.title or problem.title,
        url=description.url or problem.url,
        site=site,
        limits=limits,
        states_time=problem.states_time or bool(seconds),
        states_memory=problem.states_memory or bool(description.memory_mb),
        files=description.files or problem.files,
        notes=(*problem.notes, *description.notes),
    )
    if seconds or description.exact_time:
        problem = replace(problem, exact_time=description.exact_time, time_multiplier=None)
    if description.samples:
        problem = replace(problem, samples=description.samples, complete_tests=False)
    checker = problem.checker
    if not isinstance(checker, Comparison):  # that program knows the tolerance better
        parts = replace(parts, compare=None, tolerance=None)
    elif own_checker := description.checker:
        mode = mode_name(own_checker) if isinstance(own_checker, Comparison) else ""
        problem = replace(problem, checker=own_checker, compare=mode)
    elif said.origin is Origin.STATED and (parts.compare, parts.tolerance) == ("ignore-case", None):
        caseless = replace(checker, ignore_case=True)
        problem = replace(problem, checker=caseless, compare=problem.compare or "ignore-case")
        parts = replace(parts, compare=None)  # the problem's own tolerance stays
    if parts.format is None and problem.format is not None:  # its own constraints stay in force
        own = problem.doubts
        unread = tuple(dict.fromkeys((*own.unread, *said.doubts.unread)))
        said = replace(problem.provenance, doubts=Doubts(unread, own.assumed))
    problem = replace(problem, provenance=said, needs=description.needs)
    if parts.format is not None and correction is not None:
        texts = parts.format, parts.where or ""
        problem = _corrected(problem, *texts, correction, description.error_source)
        parts, correction = replace(parts, format=None, where=None), None
    problem = with_parts(problem, parts, languages, description.error_source)
    if said.origin is Origin.STATED:  # its comparison, unlike a user's, leaves a checker needed
        problem = replace(problem, needs=description.needs)
    if correction is not None:
        return with_correction(problem, correction)
    if problem.doubts.assumed:
        from judge.describe.amend import still_assumed

        where = problem.format.where if problem.format else ""
        return with_assumed(problem, still_assumed(where, problem.doubts.assumed))
    return problem


def with_assumed(problem: Problem, assumed: tuple[str, ...]) -> Problem:
    doubts = replace(problem.doubts, assumed=assumed)
    return replace(problem, provenance=replace(problem.provenance, doubts=doubts))


def with_correction(problem: Problem, correction: str) -> Problem:
    """Add a --where to the constraints that the problem has."""
    if problem.format is None:
        raise layout_unknown(problem) or UsageError(
            "--where needs a --format, which names the values that it bounds, "
            "or --tests to take one from"
        )
    return _corrected(problem, problem.format.text, problem.format.where, correction, ErrorSource())


def checked_against_samples(problem: Problem) -> Problem:
    """A sample is legal, so constraints that reject one do not allow every legal input."""
    format = problem.format
    if format and problem.knowledge.is_complete:
        inputs = small_samples(problem)
        answers = (case_bytes(each)[1] for each in problem.samples if problem.bounds_answer)
        are_readable = all(is_readable(format, each.decode(errors="replace")) for each in inputs)
        if not are_readable or any(map(problem.broken_bound, answers)):
            return replace(problem, provenance=replace(problem.provenance, is_narrowed=True))
    return problem


def layout_unknown(problem: Problem) -> UsageError | None:
    """The error for whatever needs a format, if a statement should have given one."""
    if problem.format is not None or not (why := problem.needs.no_format):
        return None
    return UsageError(
        f"the input's layout cannot be told from the statement: {why.rstrip('.')}.\n"
        "Pass it as --format, such as --format 'N; A[N]', and the constraints are read against it"
    )


def require_inputs(problem: Problem) -> None:
    """Refuse a search that a statement has left with nothing to make inputs from."""
    makes_inputs = problem.generators or problem.families or problem.fixed_generators
    if not (makes_inputs or problem.describer) and (error := layout_unknown(problem)):
        raise error


def require_judges(problem: Problem) -> None:
    """Refuse to go on without the interactor or the checker that the problem is known to have."""
    mode = "lines"
    if isinstance(checker := checker_on_site(problem), Comparison):
        mode = "ignore-case" if problem.site and checker.ignore_case else mode_name(checker)
    if problem.lacks_interactor:
        raise UsageError(
            "the statement describes an interactive problem.\n"
            "Pass --interactor FILE, a program that talks to the solution. "
            f"If it is not interactive after all, say so with --compare {mode}"
        )
    if problem.lacks_checker and not problem.is_compared_in_part:  # a named one is missing
        raise UsageError(
            f'several outputs may be right: "{problem.needs.many_answers}"\n'
            "Pass --checker FILE, a program that judges an output. "
            f"If the answer is unique after all, say so with --compare {mode}"
        )


def _corrected(
    problem: Problem, layout: str, where: str, correction: str, error_source: ErrorSource
) -> Problem:
    from judge.describe.amend import OldMistake, amend

    said = problem.provenance
    with ErrorSource().annotate("where"):
        try:
            amended = amend(layout, where, said.doubts.assumed, correction, read_format)
        except OldMistake as mistake:
            with error_source.annotate("where"):
                raise mistake.error from None
    # They were written for the old constraints, and an illegal input from one would end the run.
    makers = [problem.families, *problem.generators, *(g for g, _ in problem.fixed_generators)]
    names = [each.name for each in makers if each]
    return replace(
        problem,
        format=amended.format,
        provenance=Provenance(
            said.origin,
            Doubts(said.doubts.unread, amended.assumed),
            correction,
            said.is_narrowed or not amended.only_replaces_assumed,
            said.explanations,
        ),
        derived=problem.derived and replace(problem.derived, examples=()),
        families=None,
        generators=(),
        fixed_generators=(),
        notes=(*problem.notes, *([Notice("unaware of where", names=names)] if names else [])),
    )
