"""Our own kind of problem folder: problem.toml, and the files that lie beside it by convention."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.checkers.partial.spelling import NOTHING
from judge.errors import UsageError
from judge.problems.case_files import entries, read_cases, written_cases
from judge.problems.description import Description, with_description
from judge.problems.knowledge import Doubts, Origin, Provenance
from judge.problems.loaders.settings import Settings, SettingsFile, read_settings
from judge.problems.parts import Parts
from judge.problems.problem import Needs, Problem
from judge.problems.workspace import SETTINGS
from judge.programs.file_io.task_files import TaskFiles
from judge.programs.languages import Languages, language_for
from judge.programs.sources import Source, read_source
from judge.values import replace


def load(
    folder: Path,
    id: str,
    solution_folders: Sequence[Path],
    languages: Languages,
    testlib: Path | None = None,
) -> Problem:
    """The reference is from the first solution folder that has it: no later file can hide it."""
    settings, file = read_settings(folder / SETTINGS)
    programs = _programs(folder, languages)

    def hook(name: str) -> Source | None:
        return read_source(folder / name, languages) if folder / name in programs else None

    with file.annotate("reference"):
        reference = _reference(settings.reference, (*solution_folders, folder), languages)
    problem = Problem(
        id=id,
        url=settings.url,
        reference=reference,
        brute_force=settings.brute_force,
        families=hook("worst.py"),
        drawing=hook("draw.py"),
    )
    generators = [path for path in programs if path.name.startswith("gen")]
    if settings.generators is not None:
        generators = [folder / name for name in settings.generators]
    description = _description(settings, file, languages, testlib)
    parts = replace(description.parts, gen=generators)
    return with_description(problem, replace(description, parts=parts), languages)


def read_description(
    path: Path, text: str | None, flags: Parts, languages: Languages
) -> Description:
    """The file of --description, with --format in place of its layout.

    The reference, generators and worst cases belong to a problem's folder, and are not taken.
    """
    settings, file = read_settings(path, text)
    if flags.format is not None:
        settings = replace(settings, format=flags.format)
        file = replace(file, values={k: v for k, v in file.values.items() if k != "format"})
    return _description(settings, file, languages, flags.testlib)


def _description(
    settings: Settings, file: SettingsFile, languages: Languages, testlib: Path | None
) -> Description:
    """Only a problem.toml takes the files beside it without naming them."""
    folder, owns_folder = file.path.parent, file.path.name == SETTINGS
    programs = _programs(folder, languages) if owns_folder else []

    def tool(role: str, named: str | None) -> Path | None:
        paths = [folder / named] if named else [path for path in programs if path.stem == role]
        if len(paths) > 1:
            raise UsageError(f"{paths[0]} and {paths[1]} could both be the {role}: set `{role}`")
        return paths[0] if paths else None

    samples = written_cases((each.input, each.answer) for each in settings.samples)
    if owns_folder and os.path.isdir(folder / "samples"):
        samples += read_cases(folder / "samples")
    checker, interactor = tool("checker", settings.checker), tool("interactor", settings.interactor)
    compare, tolerance = settings.compare, settings.tolerance
    if settings.many_answers and checker:  # the comparison of parts only stood in for it
        compare = tolerance = None
    elif settings.many_answers and not (interactor or settings.interactive):
        compare = compare or NOTHING
    parts = Parts(
        format=settings.format,
        where=settings.where,
        compare=compare,
        tolerance=tolerance,
        checker=checker,
        validator=tool("validator", settings.validator),
        interactor=interactor,
        protocol=settings.protocol,
        testlib=testlib,
    )
    return Description(
        file,
        parts,
        settings.title,
        settings.time_limit if "time_limit" in file.values else None,
        settings.memory_limit if "memory_limit" in file.values else None,
        samples,
        Provenance(
            Origin.TYPED, Doubts(settings.unread, settings.assumed), None, settings.incomplete
        ),
        Needs(settings.many_answers, settings.interactive),
        settings.url,
        TaskFiles(settings.input_file, settings.output_file),
        site=settings.site,
        exact_time=settings.exact_time,
    )


def _programs(folder: Path, languages: Languages) -> list[Path]:
    return [path for path in entries(folder) if language_for(path, languages)]


def _reference(name: str | None, folders: Sequence[Path], languages: Languages) -> Source | None:
    if name is None:
        return None
    for folder in folders:
        if os.path.isfile(folder / name):
            return read_source(folder / name, languages, name=name)
    raise UsageError(f"the reference {name} is not in {' or '.join(map(str, folders))}")
