"""Kattis and ICPC problem packages, legacy and 2025-09."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from judge.checkers import checktestdata
from judge.checkers.kinds import Checker, Tool
from judge.errors import UsageError
from judge.model import Limits
from judge.notices import Notice
from judge.problems.loaders.kattis.data import DataCase, default_comparison, read_data
from judge.problems.loaders.kattis.programs import (
    LeftOut,
    package_entries,
    read_program,
    unsupported,
)
from judge.problems.loaders.kattis.submissions import read_submissions
from judge.problems.loaders.yaml_files import NO_WORDS, Positive, Words, given_keys, read_yaml
from judge.problems.problem import PASSES, CaseFile, Problem, Solution
from judge.programs.languages import Languages, missing_toolchain
from judge.programs.libraries.gather import missing_to_run
from judge.programs.sources import Source
from judge.schemas import Table, read_table
from judge.storage import read_text
from judge.values import replace

VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
# What submissions may take while the time limit is still to be measured.
MEASURING_SECONDS = 60.0

_KEYS_WITHOUT_EFFECT = {
    *("uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner"),
    *("embargo_until", "keywords", "languages", "allow_file_writing", "grading", "scoring"),
}
_UNSUPPORTED_FOLDERS = {
    "include": "included files",
    "static_validator": "a static validator",
    "graders": "a custom grader",
}


@dataclass(frozen=True)
class _Package:
    """The schema of problem.yaml."""

    problem_format_version: object = "legacy"
    name: object = ""  # a string, or one for each language
    type: Words = NO_WORDS
    validation: Words = NO_WORDS
    validator_flags: Words = NO_WORDS
    limits: Table = field(default_factory=dict)


@dataclass(frozen=True)
class _Limits:
    time_limit: Positive | None = None
    time_resolution: Positive = 1.0
    memory: Positive = 2048.0
    output: Positive = 8.0


@dataclass(frozen=True)
class _Multipliers:
    time_multiplier: Positive = 5.0  # in a legacy package's limits
    ac_to_time_limit: Positive = 2.0  # in a later one's limits.time_multipliers


def load(path: Path, languages: Languages) -> Problem:
    file = path / "problem.yaml"
    keys = read_yaml(file)
    package = read_table(_Package, keys, file, foreign=True)
    version = str(package.problem_format_version)
    if version not in VERSIONS:
        raise unsupported(file, f"problem_format_version {version}")
    legacy = version.startswith("legacy")
    kinds = {*package.type, *package.validation}
    other_keys = [key for key in keys if keys[key] and key not in vars(package)]
    _refuse_unsupported(path, kinds, other_keys)

    notes: list[Notice] = []
    data = read_data(path / "data", package.validator_flags, notes)
    interactive = "interactive" in kinds
    validator = _output_validator(path, languages, legacy, kinds)
    checkers: dict[tuple[str, ...], Checker] = {}
    for case in data:
        if case.output_args not in checkers:
            checkers[case.output_args] = (
                Tool(validator, "kattis", case.output_args)
                if validator
                else default_comparison(case.output_args, case.input)
            )
    if interactive and len(checkers) > 1:
        raise unsupported(path / "data", "an interactor whose arguments vary between cases")
    usual = data[-1].output_args  # a secret case's
    samples = tuple(
        CaseFile(
            case.name,
            case.input,
            case.answer,
            checker=None if case.output_args == usual else checkers[case.output_args],
            verbatim=True,
        )
        for case in data
    )

    limits = read_table(_Limits, package.limits, file, foreign=True)
    seconds = limits.time_limit
    if seconds is None and (own := path / ".timelimit").is_file():  # as DOMjudge and BAPCtools do
        seconds = read_table(_Limits, {"time_limit": read_text(own)}, own, foreign=True).time_limit
    solutions, timed = read_submissions(path / "submissions", languages, legacy, notes)
    timed_sources = tuple(s.source for s in timed if not missing_toolchain(s.source.language))
    accepted = _accepted(solutions)
    # The reference is in a fast language if there is one.
    reference = min(accepted, key=lambda each: each.language.key not in ("c", "cpp"), default=None)
    if seconds is None and not timed_sources:
        raise UsageError(
            f"{path} has no submission to time that can run here, so its time limit is unknown: "
            "set limits.time_limit in problem.yaml"
        )
    problem = Problem(
        id=Path(os.path.abspath(path)).name,
        title=_title(package.name),
        limits=Limits(seconds or MEASURING_SECONDS, limits.memory, limits.output),
        exact_time=True,
        exact_memory=True,
        reference=reference,
        other_references=accepted,
        is_imported=True,
        samples=samples,
        validators=_input_validators(path, languages, data, notes),
        solutions=solutions,
        notes=tuple(notes),
        complete_tests=True,
        time_multiplier=None if seconds else _time_multiplier(package.limits, legacy, file),
        time_step=limits.time_resolution,
        timed_sources=timed_sources,
        timed_cases=samples,
    )
    if interactive and validator:
        return replace(problem, interactor=Tool(validator, "kattis", usual))
    return replace(problem, checker=checkers[usual])


def _refuse_unsupported(path: Path, kinds: set[str], other_keys: list[str]) -> None:
    file = path / "problem.yaml"
    if other := sorted(kinds - {"pass-fail", "interactive", "default", "custom"}):
        kind = "scoring" if other[0] == "score" else other[0]
        raise unsupported(file, f"the problem type {kind}")
    for key in other_keys:
        if key not in _KEYS_WITHOUT_EFFECT:
            raise unsupported(file, f"the key {key}")
    for name, feature in _UNSUPPORTED_FOLDERS.items():
        if package_entries(path / name):
            raise unsupported(path / name, feature)


def _output_validator(
    path: Path, languages: Languages, legacy: bool, kinds: set[str]
) -> Source | None:
    required = bool(kinds & {"custom", "interactive"})
    programs = package_entries(path / "output_validators")
    if inside := package_entries(path / "output_validator"):
        # The folder is the program, but the drafts also put the program inside it.
        programs = inside if len(inside) == 1 and inside[0].is_dir() else [inside[0].parent]
    if legacy and programs and not required:
        raise UsageError(f"{programs[0]} is unused, as problem.yaml lacks `validation: custom`")
    if len(programs) > 1:
        raise unsupported(programs[0].parent, "more than one output validator")
    if not programs:
        if required:
            raise UsageError(f"{path} needs an output validator, but has none")
        return None
    try:
        return read_program(programs[0], languages)
    except LeftOut as reason:
        raise UsageError(f"the output validator {programs[0]} cannot run: {reason}") from None


def _input_validators(
    path: Path, languages: Languages, data: list[DataCase], notes: list[Notice]
) -> tuple[Tool, ...]:
    validators: list[Tool] = []
    for folder in ("input_validators", "input_format_validators"):
        for program in package_entries(path / folder):
            try:
                if program.suffix == checktestdata.SUFFIX:  # it takes no arguments
                    script = checktestdata.read_script(program, languages)
                    if missing := missing_to_run(script.source):
                        raise LeftOut(f"it {missing}")
                    validators.append(script)
                    continue
                source = read_program(program, languages)
                if missing := missing_toolchain(source.language):
                    raise LeftOut(f"it {missing}")
                choices = {case.input_args_for(program) for case in data}
                if len(choices) > 1:
                    raise LeftOut("its arguments vary between cases")
                validators.append(Tool(source, "kattis", choices.pop()))
            except LeftOut as reason:
                notes.append(
                    Notice("left out because", name=f"{folder}/{program.name}", why=str(reason))
                )
    return tuple(validators)


def _time_multiplier(limits: Table, legacy: bool, file: Path) -> float:
    if legacy:
        return read_table(_Multipliers, limits, file, foreign=True).time_multiplier
    multipliers = given_keys(limits.get("time_multipliers"), file, "time_multipliers")
    return read_table(_Multipliers, multipliers, file, foreign=True).ac_to_time_limit


def _accepted(solutions: tuple[Solution, ...]) -> tuple[Source, ...]:
    """The accepted submissions that can run here."""
    return tuple(
        solution.source
        for solution in solutions
        if solution.expected == PASSES
        and not solution.tolerated
        and not missing_toolchain(solution.source.language)
    )


def _title(name: object) -> str:
    if isinstance(name, dict):
        name = name.get("en") or next(iter(name.values()), "")
    return str(name)
