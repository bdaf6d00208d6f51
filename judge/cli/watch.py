"""--watch: run again whenever a file that the run reads is saved."""

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

import watchfiles

from judge.cli.exits import INTERRUPTED, after_a_run, fail
from judge.cli.flags import ProblemFlags
from judge.cli.output import print_notice
from judge.cli.pasted_text import is_stream
from judge.cli.remembered.recall import Request
from judge.errors import JudgeError
from judge.notices import Notice
from judge.problems.find import UnknownProblem, locate
from judge.problems.workspace import find_workspace
from judge.programs.languages import load_languages
from judge.programs.libraries.gather import SetUp, apply_set_up
from judge.programs.sources import read_source
from judge.running.executors.local import keeping_imports


@keeping_imports()
def rerun_on_save(
    run: Callable[[], int],
    request: Request,
    written: Iterable[Path | None] = (),
    also: Iterable[Path | None] = (),
    kept: Mapping[Path, int] = MappingProxyType({}),
) -> int:
    """`also` are files to watch beside those of the request.

    A run enters in `kept` the tests that it wrote, with their times. Only a later change counts.
    """
    named = _targets(request.name, [*request.paths, *filter(None, also)], request.flags)
    own_files = {path.resolve() for path in written if path}
    usual = watchfiles.DefaultFilter(ignore_dirs=())

    def matters(change: watchfiles.Change, changed: str) -> bool:
        path = Path(changed)
        if path in own_files or _is_our_output(path) or not usual(change, changed):
            return False
        with contextlib.suppress(OSError):
            if path in kept and path.stat().st_mtime_ns == kept[path]:
                return False
        if change == watchfiles.Change.modified and path.is_dir():
            return False
        inside = (path.relative_to(each).parts for each in targets if path.is_relative_to(each))
        return any(not any(map(_is_ignored, parts)) for parts in inside)

    while True:
        targets = named | _libraries(named, request.flags)
        changes = watchfiles.watch(
            *_folders(targets),
            watch_filter=matters,
            recursive=False,
            rust_timeout=50,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with contextlib.closing(changes):
            next(changes)  # starts watching, so that a save during the run is not missed
            try:
                if run() == INTERRUPTED:
                    return INTERRUPTED
            except JudgeError as error:  # the next save may mend it
                fail(error, request.run.json)
            after_a_run()
            print_notice(Notice("watching"))
            next(filter(None, changes))


def _targets(name: str, paths: Sequence[Path], flags: ProblemFlags) -> set[Path]:
    workspace = find_workspace()
    try:
        location = locate(name, workspace, flags.library)
        problem = [location.folder, *location.solution_folders]
    except UnknownProblem:
        if not os.path.exists(name):
            raise
        problem = [Path(name)]
    tools = (flags.against, flags.tests, flags.checker, flags.validator, flags.interactor)
    texts = [path for path in (flags.statement, flags.description) if path and not is_stream(path)]
    named = (*problem, *paths, *tools, *texts, *(flags.gen or ()), workspace / "languages.toml")
    return {path.resolve() for path in named if path}


def _libraries(files: Iterable[Path], flags: ProblemFlags) -> set[Path]:
    """The headers and modules that the sources use now."""
    found: set[Path] = set()
    for file in filter(Path.is_file, files):
        with contextlib.suppress(JudgeError):  # it is no source, or the run will say what is wrong
            languages = load_languages(find_workspace())
            source = apply_set_up(
                read_source(file, languages), SetUp(include=flags.include), languages
            )
            found.update(path.resolve() for path in source.libraries)
    return found


def _folders(targets: Iterable[Path]) -> set[str]:
    """The folders to watch.

    Many editors save by replacing a file, so it cannot be watched itself.
    """
    folders = set()
    for target in targets:
        folders.add(str(next(path for path in (target, *target.parents) if path.is_dir())))
        for folder, below, _ in os.walk(target):
            folders.add(folder)
            below[:] = [name for name in below if not _is_ignored(name)]
    return folders


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "node_modules")


def _is_our_output(path: Path) -> bool:
    try:
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    except OSError:
        return False
