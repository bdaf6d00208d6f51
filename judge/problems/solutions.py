"""Choosing the solutions to judge: a problem's own, or the files and folders that a user names."""

import difflib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from os.path import realpath
from pathlib import Path

from judge.checkers.kinds import Tool
from judge.errors import NothingToJudge, UsageError
from judge.notices import Notice
from judge.problems.case_files import entries
from judge.problems.functions import with_functions
from judge.problems.problem import PASSES, Problem, Solution
from judge.problems.site_rules import checker_on_site
from judge.programs.languages import Languages, language_for
from judge.programs.libraries.gather import SetUp, apply_set_up
from judge.programs.sites.builds import as_reference, as_solution, on_sites_python
from judge.programs.sources import Source, declared_verdicts, read_source
from judge.values import replace

# What lies beside sources without being one, and so deserves no note.
_NOT_SOURCES = frozenset(
    ".md .txt .in .out .ans .json .toml .yaml .yml .xml .csv .html .pdf .png .jpg .jpeg .gif .svg "  # noqa: SIM905
    ".h .hpp .o .exe .class .jar .pyc .zip .log .lock .mod .iml .bak".split()
)


def _read_folder(folder: Path, languages: Languages, notes: list[Notice]) -> list[Solution]:
    """Every source below the folder, named by its path there. A broken one only gets a note."""
    solutions, unknown = [], []
    for path in _files(folder, notes):
        if language_for(path, languages):
            try:
                solutions.append(_read(path, path.relative_to(folder).as_posix(), languages))
            except UsageError as error:
                notes.append(Notice("unreadable file", error=str(error)))
        elif path.suffix[1:2].isalpha() and path.suffix.lower() not in _NOT_SOURCES:
            unknown.append(path)
    if unknown:
        notes.append(Notice("unknown languages", paths=tuple(map(str, unknown))))
    return solutions


def with_solutions_in(problem: Problem, folders: Iterable[Path], languages: Languages) -> Problem:
    """Add the sources of each folder that exists. A later one hides an earlier one of its name."""
    by_name = {solution.name: solution for solution in problem.solutions}
    notes = list(problem.notes)
    for folder in filter(os.path.isdir, folders):
        by_name |= {each.name: each for each in _read_folder(folder, languages, notes)}
    return replace(problem, solutions=tuple(by_name.values()), notes=tuple(notes))


def choose(
    problem: Problem, paths: Sequence[Path], languages: Languages, variants: Sequence[str] = ()
) -> Problem:
    """The problem with only these files, folders and variants as its solutions."""
    # A loader may know more about a file than the file says: its language, verdict or parts.
    known = {realpath(solution.source.path): solution for solution in problem.solutions}
    helpers = _helper_files(problem) - known.keys()
    notes = list(problem.notes)
    chosen: dict[str, Solution] = {}
    for name in variants:
        variant = _variant(problem, name)
        chosen[realpath(variant.source.path)] = replace(variant, named=True)
    for path in paths:
        if (real := realpath(path)) in known:
            chosen[real] = replace(known[real], named=True)
        elif os.path.isdir(path):
            skipped: list[Notice] = []
            found = {real: each for real, each in known.items() if _is_below(real, path)}
            parts = {os.path.dirname(real) for real in found if found[real].source.companions}
            for each in _read_folder(path, languages, skipped):
                real = realpath(each.source.path)
                if real not in helpers and not any(_is_below(real, Path(p)) for p in parts):
                    found.setdefault(real, each)
            if not found:
                raise NothingToJudge(f"{path} holds no source file to judge", skipped)
            chosen |= {real: each for real, each in found.items() if real not in chosen}
            notes += skipped
        elif not os.path.exists(path) and any(str(path) == s.name for s in problem.solutions):
            raise UsageError(f"there is no file {path} here; --variant {path} is the problem's own")
        else:
            chosen[real] = replace(_read(path, path.name, languages), named=True)
    solutions = _with_distinct_names(list(chosen.values()))
    return replace(problem, solutions=solutions, notes=tuple(dict.fromkeys(notes)))


def with_set_up(problem: Problem, set_up: SetUp, languages: Languages) -> Problem:
    """The user's programs with their libraries, and the solutions under their site's rules."""
    site = problem.site
    fit = cache(
        lambda source: apply_set_up(replace(source, task_files=problem.files), set_up, languages)
    )
    # The programs that came with another tool's problem need nothing of the user's.
    fit_own = (lambda source: source) if problem.is_imported else fit
    theirs = set(problem.references if problem.is_imported else ())

    def solution(each: Solution) -> Solution:
        source = each.source
        if source not in theirs:
            if site and set_up.python is None:
                source = on_sites_python(source, site, languages)
            source = fit(source)
        return replace(each, source=as_solution(source, site) if site else source)

    def reference(source: Source) -> Source:
        if problem.is_imported and not problem.brute_force:
            return source
        return as_reference(fit(source), site) if site else fit(source)

    solutions = [*map(solution, problem.solutions)]
    modules = {realpath(path) for each in solutions for path in each.source.libraries}
    problem = replace(
        problem,
        solutions=tuple(s for s in solutions if s.named or realpath(s.source.path) not in modules),
        reference=problem.reference and reference(problem.reference),
        generators=tuple(map(fit_own, problem.generators)),
        fixed_generators=tuple((fit_own(each), its) for each, its in problem.fixed_generators),
    )
    problem = with_functions(problem, set_up.function)
    return replace(problem, checker=checker_on_site(problem))


def without_brute_force(problem: Problem) -> Problem:
    """A brute force is not meant to meet the limits, unless it says what it expects."""
    if not problem.brute_force or problem.reference is None:
        return problem
    reference = realpath(problem.reference.path)
    kept = (
        solution
        for solution in problem.solutions
        if solution.named
        or solution.expected != PASSES
        or realpath(solution.source.path) != reference
    )
    return replace(problem, solutions=tuple(kept))


def _read(path: Path, name: str, languages: Languages) -> Solution:
    source = read_source(path, languages, name=name)
    return Solution(source, declared_verdicts(source))


def _variant(problem: Problem, name: str) -> Solution:
    by_name = {solution.name: solution for solution in problem.solutions}
    if name in by_name:
        return by_name[name]
    near = difflib.get_close_matches(name, by_name)
    hint = f"did you mean {' or '.join(near)}?" if near else "`judge list PROBLEM` shows them"
    raise UsageError(f"{problem.shown_id} has no variant {name}; {hint}")


def _files(folder: Path, notes: list[Notice], above: tuple[str, ...] = ()) -> Iterator[Path]:
    try:
        paths = entries(folder)
    except UsageError as error:
        notes.append(Notice("unreadable file", error=str(error)))
        return
    above = (*above, realpath(folder))
    for path in paths:
        if os.path.isdir(path):
            installed = path.name == "node_modules" or os.path.exists(path / "pyvenv.cfg")
            if not installed and realpath(path) not in above:
                yield from _files(path, notes, above)
        elif os.path.isfile(path) or not os.path.exists(path):  # reading a pipe would block
            yield path


def _helper_files(problem: Problem) -> set[str]:
    tools = (problem.checker, problem.interactor, *problem.validators)
    sources = (
        *(tool.source for tool in tools if isinstance(tool, Tool)),
        *(source for source, _ in problem.fixed_generators),
        *problem.generators,
        problem.families,
        problem.drawing,
    )
    return {realpath(source.path) for source in sources if source}


def _with_distinct_names(solutions: list[Solution]) -> tuple[Solution, ...]:
    """Put folders in front of the names that clash, until none does."""
    names = [solution.name for solution in solutions]
    parts = [Path(os.path.abspath(solution.source.path)).parts for solution in solutions]
    for depth in range(2, max(map(len, parts), default=0) + 1):
        counts = Counter(names)
        names = [
            Path(*own[-depth:]).as_posix() if counts[name] > 1 else name
            for name, own in zip(names, parts, strict=True)
        ]
    return tuple(
        replace(solution, source=replace(solution.source, name=name))
        for solution, name in zip(solutions, names, strict=True)
    )


def _is_below(real: str, folder: Path) -> bool:
    return Path(real).is_relative_to(realpath(folder))
