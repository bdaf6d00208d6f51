"""From PROBLEM, its PATHs and the flags to the Problem that is judged."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.checkers.compare import parse_comparison
from judge.checkers.tools import Role, read_helper, read_tool
from judge.cli.flags import ProblemFlags, RunFlags, chosen_seed
from judge.errors import UsageError
from judge.format.spec import FormatError
from judge.problems.case_files import case_bytes, read_cases
from judge.problems.find import Location, UnknownProblem, fingerprint, load, locate
from judge.problems.loaders.own_folders import DEFAULT_LIMITS, read_format
from judge.problems.problem import CaseFile, Problem
from judge.problems.solutions import choose, without_brute_force
from judge.problems.store import Store, saved_case
from judge.problems.workspace import STORE, find_workspace, shown, store_folder
from judge.programs.languages import Languages, load_languages
from judge.programs.sources import read_source
from judge.report.messages.sentences import word
from judge.search.options import Options


@dataclass(frozen=True)
class Resolved:
    problem: Problem
    name: str | None  # PROBLEM as it was typed; None when the flags make up the problem
    flags: ProblemFlags
    workspace: Path
    store: Path | None  # the problem's folder in .judge/
    variants: frozenset[str] = frozenset()  # the solutions that are the problem's own, by name
    named_folder: bool = False
    store_keys: tuple[str, ...] = ()

    def options(self, run: RunFlags) -> Options:
        return Options(
            seed=chosen_seed(run.seed),
            # A new generator may mend an illegal one, whose inputs are then not to be trusted.
            store=Store(self.store, self.store_keys, not self.flags.gen) if self.store else None,
            stages=tuple(dict.fromkeys(run.stage or ())),
            seconds=run.time,
            cases=run.cases,
            cold=run.cold,
            sanitize=run.sanitize,
            cross_check=self.named_folder,
        )


def resolve(
    name: str,
    paths: Sequence[Path] | None,
    flags: ProblemFlags,
    variants: Sequence[str] | None = None,
    *,
    has_case: bool = False,
) -> Resolved:
    """`name` is a problem, or else the first solution of one that the flags make up."""
    workspace = find_workspace()
    languages = load_languages(workspace)
    location = _locate(name, workspace, flags, has_case)
    paths = list(paths or ())
    if location:
        base = load(location, languages, flags.testlib)
    else:
        base = Problem("", DEFAULT_LIMITS)
        paths.insert(0, Path(name))
    problem = apply_flags(base, flags, languages)
    if (flags.format is not None or flags.gen) and not (problem.reference or problem.interactor):
        flag = "--gen" if flags.gen else "--format"
        raise UsageError(f"{flag} needs --against FILE, a solution that gives the right answers")
    if paths or variants:
        problem = choose(problem, paths, languages, variants or ())
    problem = without_brute_force(problem)
    if not problem.solutions:
        raise UsageError("\n".join([_why_no_solution(location), *map(word, problem.notes)]))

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
    own = {(solution.name, solution.source.path) for solution in base.solutions}
    return Resolved(
        problem,
        name if location else None,
        flags,
        workspace,
        store_folder(workspace, store_name),
        frozenset(s.name for s in problem.solutions if (s.name, s.source.path) in own),
        any(map(os.path.isdir, paths)),
        (location.store_name,) if location else _adhoc_keys(problem, flags),
    )


def apply_flags(problem: Problem, flags: ProblemFlags, languages: Languages) -> Problem:
    if flags.against:
        problem = replace(
            problem, reference=read_source(flags.against, languages), brute_force=True
        )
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
    return _with_tools(_with_inputs(problem, flags, languages), flags, languages)


def with_only_case(resolved: Resolved, file: Path) -> Resolved:
    """Judge this one input and nothing else."""
    problem, store = resolved.problem, resolved.store
    folders = Path(os.path.abspath(file)).parents
    saved = len(folders) > 2 and folders[2].name == STORE
    case = replace(
        saved_case(file) if saved else CaseFile(file.name, file), answer=None, given=True
    )
    input, _ = case_bytes(case)
    # A saved answer is the word of the reference as it was, so the present one is asked instead.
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
    if saved and resolved.name is None:  # the flags that name its store need not be repeated
        store = shown(folders[1])
        problem = replace(problem, id=store.name)
    cases = tuple(same) if same and (saved or case.answer is None) else (case,)
    problem = replace(problem, samples=cases, fixed_generators=(), complete_tests=False)
    return replace(resolved, problem=problem, store=store)


def _locate(name: str, workspace: Path, flags: ProblemFlags, has_case: bool) -> Location | None:
    made_up = flags.against or flags.tests or flags.gen or flags.format is not None or has_case
    try:
        return locate(name, workspace, flags.library)
    except UnknownProblem as error:
        is_path = os.path.exists(name) or Path(name).suffix[1:2].isalpha()
        if made_up and is_path:
            return None
        if os.path.isfile(name):
            raise UsageError(
                f"{error}: name its problem first, or pass --tests DIR, "
                "or --against FILE with --format or --gen"
            ) from None
        raise


def _with_inputs(problem: Problem, flags: ProblemFlags, languages: Languages) -> Problem:
    if flags.format is not None:
        try:
            problem = replace(problem, format=read_format(flags.format, flags.where or ""))
        except FormatError as error:
            raise UsageError(f"--{error}") from None
    elif flags.where is not None:
        raise UsageError("--where needs --format, which names the values that it bounds")
    if flags.gen:
        generators = (read_helper(path, languages, testlib=flags.testlib) for path in flags.gen)
        problem = replace(problem, generators=tuple(generators))
    return problem


def _with_tools(problem: Problem, flags: ProblemFlags, languages: Languages) -> Problem:
    files: dict[Role, Path | None] = {
        "checker": flags.checker,
        "validator": flags.validator,
        "interactor": flags.interactor,
    }
    tools = {
        role: read_tool(path, role, languages, protocol=flags.protocol, testlib=flags.testlib)
        for role, path in files.items()
        if path
    }
    if flags.protocol and not tools:
        raise UsageError("--protocol needs --checker, --validator or --interactor")
    compares = flags.compare is not None or flags.tolerance is not None
    if compares and flags.checker:
        raise UsageError("--checker judges the outputs, so --compare and --tolerance cannot")
    if compares or flags.checker:
        checker = tools.get("checker") or parse_comparison(flags.compare or "", flags.tolerance)
        samples = tuple(replace(case, checker=None) for case in problem.samples)
        problem = replace(problem, checker=checker, samples=samples)
    if flags.validator:
        problem = replace(problem, validators=(tools["validator"],))
    return replace(problem, interactor=tools.get("interactor", problem.interactor))


def _fingerprint(problem: Problem, flags: ProblemFlags) -> str:
    """By content, as people keep the names brute.py and gen.py from one problem to the next."""
    sources = [problem.reference, *problem.generators]
    sources += [problem.interactor.source] if problem.interactor else []
    parts = [flags.format or "", flags.where or "", *(each.text for each in sources if each)]
    if flags.tests and not problem.reference:
        # Only the tests themselves vouch for an answer, so a corrected test starts afresh.
        parts += _test_files(problem)
    return fingerprint(*parts)


def _adhoc_keys(problem: Problem, flags: ProblemFlags) -> tuple[str, ...]:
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
