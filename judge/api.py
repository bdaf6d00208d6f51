"""The public Python interface. Other modules, but for `checking`, may change without notice."""

import math
import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge.checkers.tools import validate
from judge.errors import JudgeError, ProblemFailure, UsageError
from judge.format.spec import Format
from judge.inputs.stages import STAGES, Stage
from judge.options import Options
from judge.problems.assemble import Assembled, assemble, for_generating, with_solutions
from judge.problems.derived import described
from judge.problems.description import layout_unknown
from judge.problems.flags import Flags
from judge.problems.loaders.settings import MEMORY_RANGE, SECONDS_RANGE
from judge.problems.problem import Problem as Definition
from judge.problems.workspace import find_workspace
from judge.programs.runner import Runner
from judge.report.messages.failure_words import to_check
from judge.report.messages.sentences import word
from judge.results import Failure, Note
from judge.running.executors.executor import open_executor
from judge.workflows import stress as workflows

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = [
    "Counterexample",
    "Export",
    "JudgeError",
    "Problem",
    "ProblemFailure",
    "Result",
    "UsageError",
    "checker_source",
    "export",
    "inputs",
    "load_problem",
    "stress",
]

_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Problem:
    """What `load_problem` returns."""

    id: str
    title: str
    time_limit: float  # seconds, before a language's allowance
    memory_limit: float  # megabytes, before a language's allowance
    _assembled: Assembled = field(repr=False)
    format: str | None = None
    where: str | None = None
    unread: tuple[str, ...] = ()  # what `where` lacks, then a sentence for each bound it assumes


@dataclass(frozen=True)
class Counterexample:
    input: str
    expected_output: str | None  # None: the reference was too slow for this input
    output: str
    stderr: str
    input_file: Path | None  # None unless it was saved
    original_input: str | None = None  # set when `input` is a guess, which may be illegal
    unread: tuple[str, ...] = ()  # what to check `input` against; empty for a sample
    # These two are empty without `why`.
    facts: tuple[str, ...] = ()  # what holds in each failing input that was tried nearby
    suspects: tuple[tuple[int, str | None], ...] = ()  # a line, and its suggested edit; best first


@dataclass(frozen=True)
class Result:
    verdict: str  # "AC" means that no counterexample was found
    reason: str
    counterexample: Counterexample | None  # None for AC and CE
    seed: int
    cases: int  # distinct inputs judged
    warnings: tuple[str, ...]
    gaps: tuple[str, ...] = ()  # what a pass lacked


@dataclass(frozen=True)
class Export:
    tests: tuple[str, ...]  # their names, such as "01"
    breaks: dict[str, tuple[str, ...]]  # for each solution, the tests that it fails
    edits: int  # planted in the reference
    survivors: tuple[tuple[int, str], ...]  # the edits that no test breaks: a line, and its text
    unread: tuple[str, ...]  # what the inputs are not known to keep
    seed: int
    warnings: tuple[str, ...]


def load_problem(
    name: _Path | None = None,
    *,
    workspace: _Path | None = None,
    library: _Path | None = None,
    statement: _Path | None = None,
    task: str | None = None,
    description: _Path | None = None,
    against: _Path | None = None,
    format: str | None = None,
    where: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    compare: str | None = None,
    tolerance: float | None = None,
    checker: _Path | None = None,
    validator: _Path | None = None,
    interactor: _Path | None = None,
    site: str | None = None,
    function: str | None = None,
    define: Sequence[str] = (),
    include: Sequence[_Path] = (),
    python: _Path | None = None,
) -> Problem:
    """Find a problem by its id or folder, or make one up. A keyword is the flag of that name."""
    for key, limit, least, most in (
        ("time_limit", time_limit, *SECONDS_RANGE),
        ("memory_limit", memory_limit, *MEMORY_RANGE),
    ):
        if limit is not None and not least <= limit <= most:
            raise UsageError(f"{key} must be from {least} to {most}, not {limit}")
    root = find_workspace() if workspace is None else Path(workspace).resolve()
    if not os.path.isdir(root):
        raise UsageError(f"the workspace {root} is not a folder")
    flags = Flags(
        library=_given(library),
        statement=_given(statement),
        task=task,
        description=_given(description),
        against=_given(against),
        format=format,
        where=where,
        time_limit=time_limit,
        memory_limit=memory_limit,
        compare=compare,
        tolerance=tolerance,
        checker=_given(checker),
        validator=_given(validator),
        interactor=_given(interactor),
        site=site,
        function=function,
        define=tuple(define),
        include=tuple(map(_absolute, include)),
        python=None if python is None else os.fspath(python),
    )
    is_described = flags.is_described or validator or (against and where is not None)
    if name is None and format is None and not is_described:
        raise UsageError(
            "name a problem, or pass a statement, a description, a validator or a format"
        )
    found = assemble(None if name is None else os.fspath(name), flags, root, spell=_absolute)
    problem = found.problem
    return Problem(
        problem.id,
        problem.title,
        problem.limits.seconds,
        problem.limits.memory_mb,
        found,
        format=problem.format.text if problem.format else None,
        where=problem.format.where if problem.format else None,
        unread=tuple(to_check(problem.doubts)),
    )


def stress(
    problem: Problem,
    file: str | os.PathLike[str],
    *,
    seed: int | None = None,
    seconds: float | None = None,
    cases: int | None = None,
    stages: Sequence[str] = (),
    jobs: int | None = None,
    save: bool = False,
    why: bool = False,
) -> Result:
    """Look for a counterexample to one solution. Only with `save` is `.judge/` read or written."""
    if unknown := set(stages) - set(STAGES):
        raise UsageError(f"there is no stage {min(unknown)!r}; use {', '.join(STAGES)}")
    if seconds is not None and not 0 <= seconds < math.inf:
        raise UsageError(f"seconds must be at least 0, not {seconds}")
    if cases is not None and cases < 1:
        raise UsageError(f"cases must be at least 1, not {cases}")
    if os.path.isdir(file):
        raise UsageError(f"{os.fspath(file)} is a folder: name one file")
    chosen = for_generating(with_solutions(problem._assembled, [Path(file)]))
    store = chosen.store if save else None
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    options = Options(seed, store, tuple(stages), seconds, cases, causes=why, why=why)
    notes: list[str] = []
    with open_executor(jobs) as executor:
        report = workflows.stress(chosen.problem, options, executor, partial(_keep_note, notes))
    if report.interrupted:
        raise KeyboardInterrupt
    (outcome,) = report.outcomes
    failure = outcome.failure
    return Result(
        verdict=outcome.verdict.value,
        reason=failure.result.reason if failure else "",
        counterexample=_counterexample(failure) if failure else None,
        seed=report.seed,
        cases=report.cases,
        warnings=(*notes, *map(word, report.warnings)),
        gaps=tuple(map(word, report.gaps)),
    )


def export(
    problem: Problem,
    to: _Path,
    wrong: Sequence[_Path] = (),
    *,
    count: int = 20,
    layout: str = "plain",
    seed: int | None = None,
    cases: int | None = None,
    jobs: int | None = None,
) -> Export:
    """Write a test set into a new or empty folder. `layout` is the value of --as."""
    from judge.report.messages.export_words import doubts_text
    from judge.workflows.export import workflow
    from judge.workflows.export.assembling import right_names, with_any_solutions
    from judge.workflows.export.results import Order

    if cases is not None and cases < 1:
        raise UsageError(f"cases must be at least 1, not {cases}")
    paths = [wrong] if isinstance(wrong, str | os.PathLike) else wrong
    chosen = with_any_solutions(problem._assembled, [*map(Path, paths)])
    order = Order(Path(to), count, layout, right_names(chosen))
    options = Options(secrets.randbelow(1_000_000) if seed is None else seed, cases=cases)
    notes: list[str] = []
    with open_executor(jobs) as executor:
        made = workflow.export(
            chosen.problem, order, options, executor, partial(_keep_note, notes), doubts_text
        )
    return Export(
        tests=tuple(test.name for test in made.tests),
        breaks={each.solution.name: tuple(each.failures) for each in made.solutions},
        edits=len(made.edits),
        survivors=tuple((e.line.number, e.edited) for e in made.edits if e.broken_by is None),
        unread=tuple(to_check(made.doubts)),
        seed=made.seed,
        warnings=(*notes, *map(word, made.warnings)),
    )


def inputs(problem: Problem) -> "SearchStrategy[str]":
    """A Hypothesis strategy for the problem's small legal inputs."""
    from judge.format.generating.strategy import input_strategy

    definition, format = _with_format(problem)

    def is_valid(input: str) -> bool:
        with Runner() as runner:
            return all(validate(v, runner, input.encode()) is None for v in definition.validators)

    strategy = input_strategy(format)
    return strategy.filter(is_valid) if definition.validators else strategy


def checker_source(problem: Problem) -> str:
    """The Python checker to fill in that `judge checker` prints."""
    from judge.problems.checker_template import checker_text

    return checker_text(_with_format(problem)[0])


def _keep_note(notes: list[str], event: object) -> None:
    if isinstance(event, Note):
        notes.append(word(event.notice))


def _with_format(problem: Problem) -> tuple[Definition, Format]:
    definition = described(problem._assembled.problem)
    if definition.format is None:
        raise layout_unknown(definition) or UsageError(
            f"{problem.id} has no format to make inputs from"
        )
    return definition, definition.format


def _counterexample(failure: Failure) -> Counterexample | None:
    if failure.stage == Stage.BUILD:
        return None
    run, guess, causes = failure.result.run, failure.shrinking, failure.causes
    return Counterexample(
        input=_text(failure.input),
        expected_output=None if failure.answer is None else _text(failure.answer),
        output=_text(run.stdout) if run else "",
        stderr=_text(run.stderr) if run else "",
        input_file=failure.input_file,
        original_input=_text(guess.original) if guess and guess.inferred else None,
        unread=tuple(to_check(failure.doubts)),
        facts=tuple(map(word, causes.facts.facts)) if causes.facts else (),
        suspects=tuple((each.line.number, each.edit) for each in causes.lines or ()),
    )


def _absolute(path: _Path) -> Path:
    """An absolute path stays right when the caller changes its folder."""
    return Path(os.path.abspath(path))


def _given(path: _Path | None) -> Path | None:
    return None if path is None else _absolute(path)


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
