"""From a problem's name, its solutions' paths and the flags to the Problem that is judged.

Every command and `judge.api` get their Problem here.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from judge.errors import NothingToJudge, UsageError
from judge.model import MAX_INPUT_BYTES
from judge.problems.case_files import case_bytes, spellings
from judge.problems.description import (
    Description,
    require_judges,
)
from judge.problems.find import Location, UnknownProblem, load, locate
from judge.problems.flags import Flags, description_of, with_flags
from judge.problems.identity import Identity, identity_of
from judge.problems.own_statement import with_own_statement
from judge.problems.problem import ADHOC, CaseFile, Problem
from judge.problems.solutions import choose, with_set_up, without_brute_force
from judge.problems.store.cases import Store, files_of, named_case
from judge.problems.store.names import adhoc_keys, options_mark
from judge.problems.workspace import (
    STORE,
    answer_beside,
    find_workspace,
    from_workspace,
    shown,
    store_folder,
)
from judge.programs.languages import Languages, load_languages
from judge.storage import read_bytes
from judge.values import replace


@dataclass(frozen=True)
class Assembled:
    """A Problem, with where it came from and where its counterexamples are kept."""

    problem: Problem
    name: str | None  # as it was typed; None when the flags make up the problem
    location: Location | None  # likewise
    flags: Flags
    languages: Languages = field(compare=False)
    store: Store | None
    identity: Identity
    variants: frozenset[str] = frozenset()  # the chosen solutions that are the problem's own
    named_folder: bool = False  # the user named a whole folder of solutions
    description: Description | None = None  # of --statement or --description

    @property
    def is_redescribed(self) -> bool:
        """Whether its format is more than the text of --format and --where, or of its folder."""
        is_untyped = self.flags.where is not None and self.flags.format is None
        is_corrected = self.problem.provenance.correction is not None
        return self.flags.is_described or is_untyped or is_corrected

    @property
    def stated_limits(self) -> tuple[float | None, float | None]:
        """Seconds and megabytes, each None where nothing gives it and the default holds."""
        if self.location:
            return self.problem.limits.seconds, self.problem.limits.memory_mb
        said = self.description
        return (said.seconds, said.memory_mb) if said else (None, None)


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
    base = (
        load(location, languages, flags.testlib, spell, flags.library) if location else Problem("")
    )
    description = description_of(flags, languages)
    if description:
        base = replace(base, own_statement=None)
    problem = with_flags(base, description, flags, languages)

    tests = from_workspace(workspace, flags.tests) if flags.tests else ""
    own_name = location.store_name if location else ""
    identity = identity_of(problem, own_name, _described_text(flags), tests, base.samples)

    is_typed = not flags.is_described and problem.provenance.correction is None
    typed = (flags.format or "", flags.where or "") if is_typed else None
    given = (typed, flags.is_described, bool(flags.tests or flags.loose_tests))
    if location is None:
        store_name = f"{ADHOC}-{options_mark(problem, *given)}"
        title = f"against {problem.reference.name}" if problem.reference else ""
        problem = replace(problem, id=store_name, title=problem.title or title)
    elif _changes_inputs(flags) or (flags.against and not base.reference):
        store_name = f"{own_name}-{options_mark(problem, *given)}"
    else:
        store_name = own_name
    store = None
    if folder := store_folder(workspace, store_name):
        store = Store(
            spell(folder),
            identity,
            # A --where may allow more than the problem does.
            saves_legal=problem.knowledge.is_sound and problem.provenance.correction is None,
            reference_file=os.path.abspath(problem.reference.path) if problem.reference else "",
            test_files=files_of(problem.samples),
            keys=(own_name,) if location else adhoc_keys(problem, *given),
        )
    return Assembled(
        problem, name, location, flags, languages, store, identity, description=description
    )


def with_solutions(
    assembled: Assembled, paths: Sequence[Path] = (), variants: Sequence[str] = ()
) -> Assembled:
    """Judge these files, folders and variants; if there are none, every variant."""
    problem = assembled.problem
    require_judges(problem)
    own = {(solution.name, solution.source.path) for solution in problem.solutions}
    if paths or variants:
        problem = choose(problem, paths, assembled.languages, variants)
    problem = with_set_up(without_brute_force(problem), assembled.flags, assembled.languages)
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
    except UnknownProblem:
        parts = (flags.against, flags.tests, flags.loose_tests, flags.gen, flags.validator)
        made_up = any(parts) or _changes_inputs(flags) or has_case
        if made_up and (os.path.exists(name) or Path(name).suffix[1:2].isalpha()):
            flags = replace(flags, solution=Path(name))
            return with_solutions(assemble(None, flags), [Path(name), *paths], variants)
        if Path(name).suffix[1:2].isalpha() and not os.path.exists(name):
            raise UsageError(f"there is no file {name}") from None
        if os.path.isfile(name):
            raise UsageError(
                f"nothing says which problem {name} solves. Add --statement PAGE, or --tests DIR, "
                "or describe its input with --format, --gen or --validator. "
                f"For a problem that `judge list` shows, put its id before {name}"
            ) from None
        raise


def for_generating(assembled: Assembled) -> Assembled:
    """With a package's own statement read, if nothing else describes the problem's input."""
    problem, store = with_own_statement(assembled.problem), assembled.store
    if store and not problem.knowledge.is_sound:
        store = replace(store, saves_legal=False)
    return replace(assembled, problem=problem, store=store)


def with_only_case(assembled: Assembled, file: Path) -> Assembled:
    """Judge this one input and nothing else."""
    problem, store = assembled.problem, assembled.store
    folders = Path(os.path.abspath(file)).parents
    saved = len(folders) > 2 and folders[2].name == STORE
    if saved:
        case = named_case(replace(store or Store(file), folder=folders[1]), file)
    else:
        case = CaseFile(file.name, file, answer_beside(file))
    case = replace(case, given=True)
    input, _ = case_bytes(replace(case, answer=None))
    # A sample brings its own answer, and perhaps its own checker. One that has no file of its own
    # was saved as it was judged, which may be tidier than it is written.
    same = [
        sample
        for sample in (*problem.samples, *problem.kept_tests)
        if input in spellings(sample)[: None if sample.written else 1]
        or (sample.input and os.path.samefile(sample.input, file))
    ]
    if saved and assembled.name is None:  # the flags that name its store need not be repeated
        folder = shown(folders[1])
        store = replace(store, folder=folder) if store else Store(folder)
        problem = replace(problem, id=folder.name)
    cases = tuple(same) if same and (saved or case.answer is None) else (case,)
    problem = replace(problem, samples=cases, fixed_generators=(), complete_tests=False)
    store = store and replace(store, test_files=files_of(cases))
    return replace(assembled, problem=problem, store=store)


def _changes_inputs(flags: Flags) -> bool:
    texts = (flags.format, flags.where)
    return bool(flags.gen) or flags.is_described or texts != (None, None)


def _described_text(flags: Flags) -> bytes:
    task = (flags.task or "").lower().encode(errors="replace")
    if flags.pasted is not None:
        return task + flags.pasted.encode(errors="replace")
    path = flags.statement or flags.description
    if path and path.is_dir() and flags.statement:
        from judge.problems.loaders.containers.registry import statement_text

        return statement_text(path).encode(errors="replace")
    if path and path.is_file():
        return task + read_bytes(path, MAX_INPUT_BYTES, "a statement")
    return b""


def _why_no_solution(location: Location | None) -> str:
    if location is None:
        return "there is no solution to judge besides the reference"
    if not location.solution_folders:
        return f"{location.id} has no solution to judge: name a file"
    folder = shown(location.solution_folders[-1])
    return f"{location.id} has no solution to judge: name a file, or put one into {folder}"
