"""Our own kind of problem folder: problem.toml, and the files that lie beside it by convention."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.checkers.compare import parse_comparison
from judge.checkers.kinds import Checker, Tool
from judge.checkers.tools import Role, read_helper, read_tool
from judge.errors import UsageError
from judge.format.generating.generate import check_satisfiable
from judge.format.generating.stuck import stuck_variables
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.model import Limits
from judge.notices import Notice
from judge.problems.case_files import entries, read_cases
from judge.problems.loaders.settings import Settings, read_settings
from judge.problems.problem import Problem
from judge.problems.solutions import lay_over, without_brute_force
from judge.problems.workspace import SETTINGS
from judge.programs.languages import Languages, language_for
from judge.programs.sources import Source, read_source

DEFAULT_LIMITS = Limits(seconds=2.0, memory_mb=256)


def load(
    folder: Path,
    id: str,
    solution_folders: Sequence[Path],
    languages: Languages,
    testlib: Path | None = None,
) -> Problem:
    """The reference is from the first solution folder that has it: no later file can hide it."""
    settings = read_settings(folder / SETTINGS)
    values = settings.values
    programs = [path for path in entries(folder) if language_for(path, languages)]

    def tool(role: Role) -> Tool | None:
        by_convention = [path for path in programs if path.stem == role]
        paths = [folder / values[role]] if role in values else by_convention
        if len(paths) > 1:
            raise UsageError(f"{paths[0]} and {paths[1]} could both be the {role}: set `{role}`")
        if not paths:
            return None
        with settings.blaming(role):
            protocol = values.get("protocol")
            return read_tool(paths[0], role, languages, protocol=protocol, testlib=testlib)

    def hook(name: str) -> Source | None:
        return read_source(folder / name, languages) if folder / name in programs else None

    reference = _reference(settings, (*solution_folders, folder), languages)
    validator = tool("validator")
    generator_files = [path for path in programs if path.name.startswith("gen")]
    if "generators" in values:
        generator_files = [folder / name for name in values["generators"]]
    with settings.blaming("generators"):
        generators = [read_helper(path, languages, testlib=testlib) for path in generator_files]
    notes: list[Notice | str] = []
    solutions = lay_over((), solution_folders, languages, notes)
    problem = Problem(
        id=id,
        title=values.get("title", ""),
        limits=Limits(
            float(values.get("time_limit", DEFAULT_LIMITS.seconds)),
            values.get("memory_limit", DEFAULT_LIMITS.memory_mb),
        ),
        reference=reference,
        brute_force=values.get("brute_force", False),
        format=_format(settings),
        samples=read_cases(folder / "samples") if os.path.isdir(folder / "samples") else (),
        generators=tuple(generators),
        families=hook("worst.py"),
        drawing=hook("draw.py"),
        checker=_checker(settings, tool("checker")),
        validators=(validator,) if validator else (),
        interactor=tool("interactor"),
        solutions=solutions,
        notes=tuple(notes),
    )
    return without_brute_force(problem)


def read_format(format: str, where: str) -> Format:
    """Parse a format, and make sure that some input meets it and that its values can vary."""
    parsed = parse_format(format, where)
    check_satisfiable(parsed)
    stuck = stuck_variables(parsed)
    said = [f"{name} can only be {value} under these constraints" for name, value in stuck.items()]
    return replace(parsed, remarks=(*parsed.remarks, *said), stuck=stuck)


def _format(settings: Settings) -> Format | None:
    if "format" not in settings.values:
        if "where" in settings.values:
            raise settings.error("where", "`where` needs a `format`")
        return None
    with settings.blaming("where" if "where" in settings.values else "format"):
        return read_format(settings.values["format"], settings.values.get("where", ""))


def _reference(settings: Settings, folders: Sequence[Path], languages: Languages) -> Source | None:
    if (name := settings.values.get("reference")) is None:
        return None
    for folder in folders:
        if os.path.isfile(folder / name):
            with settings.blaming("reference"):
                return read_source(folder / name, languages, name=name)
    places = " or ".join(map(str, folders))
    raise settings.error("reference", f"the reference {name} is not in {places}")


def _checker(settings: Settings, tool: Tool | None) -> Checker:
    values = settings.values
    key = next((key for key in ("compare", "tolerance") if key in values), "")
    if tool and key:
        raise settings.error(key, f"`{key}` has no effect, as {tool.source.name} judges outputs")
    with settings.blaming(key):
        return tool or parse_comparison(values.get("compare", ""), values.get("tolerance"))
