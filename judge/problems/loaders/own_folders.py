"""Our own kind of problem folder: problem.toml, and the files that lie beside it by convention."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.model import Limits
from judge.problems.case_files import entries, read_cases
from judge.problems.loaders.settings import read_settings
from judge.problems.parts import Parts, with_parts
from judge.problems.problem import Problem
from judge.problems.workspace import SETTINGS
from judge.programs.languages import Languages, language_for
from judge.programs.sources import Source, read_source


def load(
    folder: Path,
    id: str,
    solution_folders: Sequence[Path],
    languages: Languages,
    testlib: Path | None = None,
) -> Problem:
    """The reference is from the first solution folder that has it: no later file can hide it."""
    settings, file = read_settings(folder / SETTINGS)
    programs = [path for path in entries(folder) if language_for(path, languages)]

    def tool(role: str, named: str | None) -> Path | None:
        paths = [folder / named] if named else [path for path in programs if path.stem == role]
        if len(paths) > 1:
            raise UsageError(f"{paths[0]} and {paths[1]} could both be the {role}: set `{role}`")
        return paths[0] if paths else None

    def hook(name: str) -> Source | None:
        return read_source(folder / name, languages) if folder / name in programs else None

    with file.blaming("reference"):
        reference = _reference(settings.reference, (*solution_folders, folder), languages)
    problem = Problem(
        id=id,
        title=settings.title,
        limits=Limits(settings.time_limit, settings.memory_limit),
        reference=reference,
        brute_force=settings.brute_force,
        samples=read_cases(folder / "samples") if os.path.isdir(folder / "samples") else (),
        families=hook("worst.py"),
        drawing=hook("draw.py"),
    )
    generators = [path for path in programs if path.name.startswith("gen")]
    if settings.generators is not None:
        generators = [folder / name for name in settings.generators]
    parts = Parts(
        format=settings.format,
        where=settings.where,
        gen=generators,
        compare=settings.compare,
        tolerance=settings.tolerance,
        checker=tool("checker", settings.checker),
        validator=tool("validator", settings.validator),
        interactor=tool("interactor", settings.interactor),
        protocol=settings.protocol,
        testlib=testlib,
    )
    return with_parts(problem, parts, languages, file)


def _reference(name: str | None, folders: Sequence[Path], languages: Languages) -> Source | None:
    if name is None:
        return None
    for folder in folders:
        if os.path.isfile(folder / name):
            return read_source(folder / name, languages, name=name)
    raise UsageError(f"the reference {name} is not in {' or '.join(map(str, folders))}")
