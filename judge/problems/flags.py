"""The flags that make up a problem, and how they are laid over what it already has."""

import os
from dataclasses import dataclass
from pathlib import Path

from judge.checkers.kinds import Comparison
from judge.checkers.partial.spelling import split_spelling
from judge.errors import UsageError
from judge.notices import Notice
from judge.problems.case_files import read_cases
from judge.problems.derived import described
from judge.problems.description import (
    Description,
    checked_against_samples,
    with_correction,
    with_description,
)
from judge.problems.functions import parameter_names
from judge.problems.knowledge import Doubts, Origin, Provenance
from judge.problems.loaders.own_folders import read_description
from judge.problems.parts import ErrorSource, Parts, with_parts
from judge.problems.problem import CaseFile, Problem
from judge.problems.site_rules import with_site
from judge.problems.store.kept_tests import kept_among, without_files
from judge.programs.languages import Languages, language_for
from judge.programs.libraries.gather import SetUp
from judge.programs.sources import Source, read_source
from judge.values import replace


@dataclass(frozen=True, kw_only=True)
class Flags(Parts, SetUp):
    """What makes up a problem that has no folder, or changes one that has."""

    against: Path | None = None
    reference_time: float | None = None
    tests: Path | None = None
    time_limit: float | None = None
    memory_limit: float | None = None
    library: Path | None = None
    statement: Path | None = None
    task: str | None = None  # which of the statement's, if it has several
    description: Path | None = None
    pasted: str | None = None  # the text of either, when it came from a terminal or a pipe
    loose_tests: tuple[CaseFile, ...] = ()  # found beside the solution; they join the samples
    solution: Path | None = None  # the first one, whose signature may have to give the layout

    @property
    def is_described(self) -> bool:
        return self.statement is not None or self.description is not None


def description_of(flags: Flags, languages: Languages) -> Description | None:
    if flags.statement and flags.description:
        raise UsageError("choose one of --statement and --description")
    if flags.task is not None and not flags.statement:
        raise UsageError("--task needs --statement")
    if flags.statement:
        from judge.problems.loaders.statements import load_statement

        reference = read_source(flags.against, languages) if flags.against else None
        names = parameter_names(_programs(flags, languages), flags.function)
        return load_statement(flags.statement, flags.pasted, flags, flags.task, reference, names)
    if flags.description:
        return read_description(flags.description, flags.pasted, flags, languages)
    return None


def with_flags(
    problem: Problem, description: Description | None, flags: Flags, languages: Languages
) -> Problem:
    if flags.where is not None and flags.format is None and not (description or problem.format):
        own = Parts(validator=flags.validator, protocol=flags.protocol, testlib=flags.testlib)
        problem = described(with_parts(problem, own, languages, ErrorSource()))
        if not (problem.format or problem.describer):
            problem, flags = _with_witnessed_layout(problem, flags, languages)
    problem, parts = _described(problem, description, flags, languages)
    if flags.protocol and not (flags.checker or flags.validator or flags.interactor):
        raise UsageError("--protocol needs --checker, --validator or --interactor")
    if flags.reference_time is not None:
        problem = replace(problem, reference_seconds=flags.reference_time)
    problem = _with_answers(problem, flags, languages)
    problem = with_site(problem, flags.site)
    if flags.time_limit is not None:
        limits = replace(problem.limits, seconds=flags.time_limit)
        problem = replace(problem, limits=limits, exact_time=True, time_multiplier=None)
    if flags.memory_limit is not None:
        limits = replace(problem.limits, memory_mb=flags.memory_limit)
        problem = replace(problem, limits=limits, exact_memory=True)
    problem = with_parts(problem, parts, languages, ErrorSource())
    if isinstance(problem.checker, Comparison) and problem.checker.mode == "exact":
        # A page does not show the blanks at the ends of a sample's lines as the judge has them.
        samples = (
            replace(c, checker=c.checker or Comparison()) if c.written and not c.verbatim else c
            for c in problem.samples
        )
        problem = replace(problem, samples=tuple(samples))
    return checked_against_samples(problem)


def _described(
    problem: Problem, description: Description | None, flags: Flags, languages: Languages
) -> tuple[Problem, Parts]:
    """The problem with its description and --where, and the flags that are left to add."""
    parts = description.parts if description else Parts()
    # Together they are a whole description. Only a statement is read in the light of --format.
    is_read_against = flags.statement and parts.format is not None
    replaces = flags.format is not None and (
        parts.format is None or (flags.where is not None and not is_read_against)
    )
    correction = None if replaces else flags.where
    if description:
        if replaces:
            parts = replace(parts, format=None, where=None)
        with description.error_source.annotate("compare"):
            split_spelling(parts.compare or "")  # so that a mistake in it is given its place
        parts, flags = _comparison_settled(problem, parts, flags)
        with ErrorSource().annotate("format"):
            description = replace(description, parts=parts)
            problem = with_description(problem, description, languages, correction)
        problem = replace(problem, notes=(*problem.notes, *_unread_settings(description, flags)))
    elif correction is not None:
        problem = with_correction(problem, correction)
    if replaces:
        typed = Provenance(Origin.TYPED, Doubts(problem.doubts.unread))
        return replace(problem, provenance=typed), flags
    return problem, replace(flags, format=None, where=None)


def _comparison_settled(problem: Problem, said: Parts, flags: Flags) -> tuple[Parts, Flags]:
    """Flags replace a description's comparison, but may leave its tolerance or its mode."""
    said_mode, said_parts = split_spelling(said.compare or "")
    if not flags.checker and flags.compare is None:
        if flags.tolerance is None:
            return said, flags
        is_kept = (flags.statement and said.compare) or said_parts is not None
        if is_kept and isinstance(problem.checker, Comparison):
            return replace(said, tolerance=flags.tolerance), replace(flags, tolerance=None)
    named, named_parts = split_spelling(flags.compare or "")
    if named_parts is not None and not named:  # it corrects only what is compared, and not how
        tolerance = said.tolerance if flags.tolerance is None else flags.tolerance
        compare = ",".join(filter(None, (said_mode, flags.compare)))
        flags = replace(flags, compare=compare, tolerance=tolerance)
    mode = named.partition(",")[0]
    is_stated_mode = flags.statement and named and named == said_mode
    if flags.tolerance is None and (mode in ("float", "absolute", "relative") or is_stated_mode):
        flags = replace(flags, tolerance=said.tolerance)
    return replace(said, checker=None, compare=None, tolerance=None), flags


def _unread_settings(description: Description, flags: Flags) -> list[Notice]:
    """The unread settings that no flag settles."""
    settled = {
        "time_limit": flags.time_limit,
        "memory_limit": flags.memory_limit,
        "compare": flags.compare or flags.tolerance or flags.checker or flags.interactor,
    }
    return [
        Notice("unread setting", flag=key.replace("_", "-"), words=words)
        for key, words in description.unread_settings
        if settled[key] is None
    ]


def _with_witnessed_layout(
    problem: Problem, flags: Flags, languages: Languages
) -> tuple[Problem, Flags]:
    """For a --where with nothing to bound, and the flags that are left to add."""
    from judge.problems.loaders.no_statement import from_signature, from_tests
    from judge.problems.loaders.suites.beside import tests_beside

    where = flags.where or ""
    sources = _programs(flags, languages)
    if found := from_signature(sources, flags.function, where):
        with ErrorSource().annotate("where"):
            return with_description(problem, found, languages), replace(flags, where=None)
    if sources and not (flags.tests or flags.loose_tests or problem.samples):
        beside = tests_beside(sources[0].path)
        flags = replace(flags, tests=beside.suite, loose_tests=() if beside.suite else beside.cases)
    if found := from_tests(_with_answers(problem, flags, languages), where):
        return with_description(problem, found, languages, where), replace(flags, where=None)
    return problem, flags


def _programs(flags: Flags, languages: Languages) -> list[Source]:
    """The first solution and the reference, as far as the flags name them."""
    files = (each for each in (flags.solution, flags.against) if each and each.is_file())
    return [read_source(each, languages) for each in files if language_for(each, languages)]


def _with_answers(problem: Problem, flags: Flags, languages: Languages) -> Problem:
    """With the reference and the tests that the flags name."""
    if flags.against:
        reference = read_source(flags.against, languages)
        problem = replace(problem, reference=reference, brute_force=True, other_references=())
    if flags.tests:
        problem = _with_tests(problem, flags.tests, languages)
    samples = (*problem.samples, *flags.loose_tests)
    kept = kept_among(samples if flags.tests else flags.loose_tests)
    samples = tuple(case for case in samples if case not in kept)
    return replace(problem, samples=samples, kept_tests=tuple(map(without_files, kept)))


def _with_tests(problem: Problem, tests: Path, languages: Languages) -> Problem:
    if os.path.isfile(tests):
        from judge.problems.loaders.suites.files import read_suite

        suite = read_suite(tests, languages)
        needs = replace(suite.needs, no_format=problem.needs.no_format)
        problem = with_description(problem, replace(suite, needs=needs), languages)
        cases = suite.samples
    else:
        cases = read_cases(tests)
    if not cases:
        raise UsageError(f"{tests} holds no test case, such as 1.in with 1.out")
    return replace(problem, samples=cases, complete_tests=False)
