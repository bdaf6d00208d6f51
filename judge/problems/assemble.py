"""From a problem's name, its solutions' paths and the flags to the Problem that is judged.

Every command and `judge.api` get their Problem here.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.errors import NothingToJudge, UsageError
from judge.problems.case_files import case_bytes, read_cases
from judge.problems.find import Location, UnknownProblem, fingerprint, load, locate
from judge.problems.parts import Parts, Whereabouts, with_parts
from judge.problems.problem import CaseFile, Problem
from judge.problems.solutions import choose, without_brute_force
from judge.problems.store import Store, saved_case
from judge.problems.workspace import STORE, find_workspace, shown, store_folder
from judge.programs.languages import Languages, load_languages
from judge.programs.sources import read_source


@dataclass(frozen=True, kw_only=True)
class Flags(Parts):
    """What makes up a problem that has no folder, or changes one that has."""

    against: Path | None = None
    reference_time: float | None = None
    tests: Path | None = None
    time_limit: float | None = None
    memory_limit: float | None = None
    library: Path | None = None


@dataclass(frozen=True)
class Assembled:
    """A Problem, with where it came from and where its counterexamples are kept."""

    problem: Problem
    name: str | None  # as it was typed; None when the flags make up the problem
    location: Location | None  # likewise
    flags: Flags
    languages: Languages = field(compare=False)
    store: Store | None
    variants: frozenset[str] = frozenset()  # the chosen solutions that are the problem's own
    named_folder: bool = False  # the user named a whole folder of solutions


def assemble(
    name: str | None,
    flags: Flags,
    workspace: Path | None = None,
    spell: Callable[[Path], Path] = shown,
) -> Assembled:
    """The problem with this id or folder, or an empty one, with the flags laid over it.

    `spell` gives each path the form in which it is kept and shown.
    """
    workspace = workspace or find_workspace()
    languages = load_languages(workspace)
    location = None if name is None else locate(name, workspace, flags.library)
    base = load(location, languages, flags.testlib, spell) if location else Problem("")
    problem = _with_flags(base, flags, languages)

    # Saved cases belong to one meaning of the input, and their answers to one reference.
    mark = _fingerprint(problem, flags)
    if location is None:
        store_name = f"adhoc-{mark}"
        title = f"against {problem.reference.name}" if problem.reference else ""
        problem = replace(problem, id=store_name, title=title)
    elif flags.gen or flags.format is not None or (flags.against and not base.reference):
        store_name = f"{location.store_name}-{mark}"
    else:
        store_name = location.store_name
    keys = (location.store_name,) if location else _adhoc_keys(problem, flags)
    folder = store_folder(workspace, store_name)
    # A new generator may mend an illegal one, whose inputs are then not to be trusted.
    store = Store(spell(folder), keys, trusts_related=not flags.gen) if folder else None
    return Assembled(problem, name, location, flags, languages, store)


def with_solutions(
    assembled: Assembled, paths: Sequence[Path] = (), variants: Sequence[str] = ()
) -> Assembled:
    """Judge these files, folders and variants; if there are none, every variant."""
    problem, flags = assembled.problem, assembled.flags
    if (flags.format is not None or flags.gen) and not (problem.reference or problem.interactor):
        flag = "--gen" if flags.gen else "--format"
        raise UsageError(f"{flag} needs --against FILE, a solution that gives the right answers")
    own = {(solution.name, solution.source.path) for solution in problem.solutions}
    if paths or variants:
        problem = choose(problem, paths, assembled.languages, variants)
    problem = without_brute_force(problem)
    if not problem.solutions:
        raise NothingToJudge(_why_no_solution(assembled.location), problem.notes)
    return replace(
        assembled,
        problem=problem,
        variants=frozenset(s.name for s in problem.solutions if (s.name, s.source.path) in own),
        named_folder=any(map(os.path.isdir, paths)),
    )


def assemble_with_solutions(
    name: str,
    paths: Sequence[Path],
    flags: Flags,
    variants: Sequence[str] = (),
    *,
    has_case: bool = False,
) -> Assembled:
    """`name` is a problem, or else the first solution of one that the flags make up."""
    try:
        return with_solutions(assemble(name, flags), paths, variants)
    except UnknownProblem as error:
        made_up = flags.against or flags.tests or flags.gen or flags.format is not None or has_case
        if made_up and (os.path.exists(name) or Path(name).suffix[1:2].isalpha()):
            return with_solutions(assemble(None, flags), [Path(name), *paths], variants)
        if os.path.isfile(name):
            raise UsageError(
                f"{error}: name its problem first, or pass --tests DIR, "
                "or --against FILE with --format or --gen"
            ) from None
        raise


def with_only_case(assembled: Assembled, file: Path) -> Assembled:
    """Judge this one input and nothing else."""
    problem, store = assembled.problem, assembled.store
    folders = Path(os.path.abspath(file)).parents
    saved = len(folders) > 2 and folders[2].name == STORE
    case = replace(
        saved_case(file) if saved else CaseFile(file.name, file), answer=None, given=True
    )
    input, _ = case_bytes(case)
    # The reference may have changed since an answer was saved, so it is asked again.
    if not (saved and problem.reference):
        beside = (file.with_suffix(suffix) for suffix in (".ans", ".out"))
        answer = next((path for path in beside if path != file and os.path.isfile(path)), None)
        case = replace(case, answer=answer)
    elif case.original:
        case = replace(case, original=replace(case.original, answer=None))
    # A sample brings its own answer, and perhaps its own checker.
    same = [
        sample
        for sample in problem.samples
        if input == case_bytes(replace(sample, answer=None))[0]
        or (sample.input and os.path.samefile(sample.input, file))
    ]
    if saved and assembled.name is None:  # the flags that name its store need not be repeated
        folder = shown(folders[1])
        store = replace(store, folder=folder) if store else Store(folder)
        problem = replace(problem, id=folder.name)
    cases = tuple(same) if same and (saved or case.answer is None) else (case,)
    problem = replace(problem, samples=cases, fixed_generators=(), complete_tests=False)
    return replace(assembled, problem=problem, store=store)


def _with_flags(problem: Problem, flags: Flags, languages: Languages) -> Problem:
    if flags.protocol and not (flags.checker or flags.validator or flags.interactor):
        raise UsageError("--protocol needs --checker, --validator or --interactor")
    if flags.against:
        reference = read_source(flags.against, languages)
        problem = replace(problem, reference=reference, brute_force=True)
    if flags.reference_time is not None:
        problem = replace(problem, reference_seconds=flags.reference_time)
    if flags.tests:
        if not (cases := read_cases(flags.tests)):
            raise UsageError(f"{flags.tests} holds no test case, such as 1.in with 1.out")
        problem = replace(problem, samples=cases, complete_tests=False)
    if flags.time_limit is not None:
        limits = replace(problem.limits, seconds=flags.time_limit)
        problem = replace(problem, limits=limits, exact_time=True, time_multiplier=None)
    if flags.memory_limit is not None:
        limits = replace(problem.limits, memory_mb=flags.memory_limit)
        problem = replace(problem, limits=limits, exact_memory=True)
    return with_parts(problem, flags, languages, Whereabouts())


def _fingerprint(problem: Problem, flags: Flags) -> str:
    """By content, as people keep the names brute.py and gen.py from one problem to the next."""
    sources = [problem.reference, *problem.generators]
    sources += [problem.interactor.source] if problem.interactor else []
    parts = [flags.format or "", flags.where or "", *(each.text for each in sources if each)]
    if flags.tests and not problem.reference:
        # Only the tests themselves vouch for an answer, so a corrected test starts afresh.
        parts += _test_files(problem)
    return fingerprint(*parts)


def _adhoc_keys(problem: Problem, flags: Flags) -> tuple[str, ...]:
    """A problem with no folder is known again by its reference or by its tests."""
    keys = [f"reference {fingerprint(problem.reference.text)}"] if problem.reference else []
    return (*keys, f"tests {fingerprint(*_test_files(problem))}") if flags.tests else tuple(keys)


def _test_files(problem: Problem) -> list[str]:
    files = (file for case in problem.samples for file in (case.input, case.answer) if file)
    return [f"{file.resolve()} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files]


def _why_no_solution(location: Location | None) -> str:
    if location is None:
        return "there is no solution to judge besides the reference"
    if not location.solution_folders:
        return f"{location.id} has no solution to judge: name a file"
    folder = shown(location.solution_folders[-1])
    return f"{location.id} has no solution to judge: name a file, or put one into {folder}"
