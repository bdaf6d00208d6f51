"""Kattis and ICPC problem packages, legacy and 2025-09."""

import os
from dataclasses import replace
from pathlib import Path

from judge.checkers.kinds import Checker, Tool
from judge.errors import UsageError
from judge.model import Limits
from judge.problems.loaders.kattis_data import DataCase, default_comparison, read_data, words
from judge.problems.loaders.kattis_programs import (
    LeftOut,
    package_entries,
    read_program,
    unsupported,
)
from judge.problems.loaders.kattis_submissions import read_submissions
from judge.problems.loaders.yaml_files import Settings, as_settings, positive_number, read_settings
from judge.problems.problem import PASSES, CaseFile, Problem, Solution
from judge.programs.languages import Languages, missing_toolchain
from judge.programs.sources import Source
from judge.storage import read_text

VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
# What submissions may take while the time limit is still to be measured.
MEASURING_SECONDS = 60.0

_KEYS_READ = {"problem_format_version", "type", "name", "limits", "validation", "validator_flags"}
_KEYS_WITHOUT_EFFECT = {
    *("uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner"),
    *("embargo_until", "keywords", "languages", "allow_file_writing", "grading", "scoring"),
}
_UNSUPPORTED_FOLDERS = {
    "include": "included files",
    "static_validator": "a static validator",
    "graders": "a custom grader",
}


def is_package(path: Path) -> bool:
    return (path / "problem.yaml").is_file()


def load(path: Path, languages: Languages) -> Problem:
    file = path / "problem.yaml"
    settings = read_settings(file)
    version = str(settings.get("problem_format_version", "legacy"))
    if version not in VERSIONS:
        raise unsupported(file, f"problem_format_version {version}")
    legacy = version.startswith("legacy")
    kinds = {word for key in ("type", "validation") for word in words(settings, key, file)}
    _refuse_unsupported(path, settings, kinds)

    notes: list[str] = []
    data = read_data(path / "data", words(settings, "validator_flags", file), notes)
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

    limits = as_settings(settings.get("limits"), file, "limits")
    seconds = _given_time_limit(path, limits)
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
        title=_title(settings.get("name", "")),
        limits=Limits(
            seconds or MEASURING_SECONDS,
            positive_number(limits, "memory", 2048, file),
            positive_number(limits, "output", 8, file),
        ),
        exact_time=True,
        exact_memory=True,
        reference=reference,
        samples=samples,
        validators=_input_validators(path, languages, data, notes),
        solutions=solutions,
        notes=tuple(notes),
        complete_tests=True,
        time_multiplier=None if seconds else _time_multiplier(limits, legacy, file),
        time_step=positive_number(limits, "time_resolution", 1, file),
        timed_sources=timed_sources,
        timed_cases=samples,
    )
    if interactive and validator:
        return replace(problem, interactor=Tool(validator, "kattis", usual))
    return replace(problem, checker=checkers[usual])


def _refuse_unsupported(path: Path, settings: Settings, kinds: set[str]) -> None:
    file = path / "problem.yaml"
    if other := sorted(kinds - {"pass-fail", "interactive", "default", "custom"}):
        kind = "scoring" if other[0] == "score" else other[0]
        raise unsupported(file, f"the problem type {kind}")
    for key, value in settings.items():
        if key not in _KEYS_READ | _KEYS_WITHOUT_EFFECT and value:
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
    path: Path, languages: Languages, data: list[DataCase], notes: list[str]
) -> tuple[Tool, ...]:
    validators = []
    for folder in ("input_validators", "input_format_validators"):
        for program in package_entries(path / folder):
            try:
                source = read_program(program, languages)
                if missing := missing_toolchain(source.language):
                    raise LeftOut(f"it {missing}")
                choices = {case.input_args_for(program) for case in data}
                if len(choices) > 1:
                    raise LeftOut("its arguments vary between cases")
                validators.append(Tool(source, "kattis", choices.pop()))
            except LeftOut as reason:
                notes.append(f"{folder}/{program.name} is left out: {reason}")
    return tuple(validators)


def _given_time_limit(path: Path, limits: Settings) -> float | None:
    if "time_limit" in limits:
        return positive_number(limits, "time_limit", 0, path / "problem.yaml")
    if (file := path / ".timelimit").is_file():  # where DOMjudge and BAPCtools keep it
        return positive_number({"the limit": read_text(file).strip()}, "the limit", 0, file)
    return None


def _time_multiplier(limits: Settings, legacy: bool, file: Path) -> float:
    if legacy:
        return positive_number(limits, "time_multiplier", 5, file)
    multipliers = as_settings(limits.get("time_multipliers"), file, "time_multipliers")
    return positive_number(multipliers, "ac_to_time_limit", 2, file)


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
