"""The public Python interface. Every other module of the package may change without notice."""

import math
import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from judge.checkers.tools import validate
from judge.errors import JudgeError, ProblemFailure, UsageError
from judge.inputs.stages import STAGES, Stage
from judge.options import Options
from judge.problems.assemble import Assembled, Flags, assemble, with_solutions
from judge.problems.workspace import find_workspace
from judge.programs.runner import Runner
from judge.report.messages.sentences import word
from judge.results import Failure, Note
from judge.running.executors.executor import open_executor
from judge.workflows import stress as workflows

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = [
    "Counterexample",
    "JudgeError",
    "Problem",
    "ProblemFailure",
    "Result",
    "UsageError",
    "inputs",
    "load_problem",
    "stress",
]


@dataclass(frozen=True)
class Problem:
    """What `load_problem` returns."""

    id: str
    title: str
    time_limit: float  # seconds, before a language's allowance
    memory_limit: float  # megabytes, likewise
    _assembled: Assembled = field(repr=False)


@dataclass(frozen=True)
class Counterexample:
    input: str
    expected_output: str | None  # None: the reference was too slow for this input
    output: str
    stderr: str
    input_file: Path | None  # None unless it was saved
    original_input: str | None = None  # set when `input` is a guess, which may be illegal


@dataclass(frozen=True)
class Result:
    verdict: str  # "AC" means that no counterexample was found
    reason: str
    counterexample: Counterexample | None  # None for AC and CE
    seed: int
    cases: int  # distinct inputs judged
    warnings: tuple[str, ...]
    gaps: tuple[str, ...] = ()  # what a pass lacked


def load_problem(
    name: str | os.PathLike[str],
    *,
    workspace: str | os.PathLike[str] | None = None,
    library: str | os.PathLike[str] | None = None,
) -> Problem:
    """Find a problem by its id or folder, as the command does."""
    root = find_workspace() if workspace is None else Path(workspace).resolve()
    if not os.path.isdir(root):
        raise UsageError(f"the workspace {root} is not a folder")
    flags = Flags(library=None if library is None else Path(library))
    # Absolute paths stay right when the caller changes its folder.
    found = assemble(os.fspath(name), flags, root, spell=lambda path: Path(os.path.abspath(path)))
    limits = found.problem.limits
    return Problem(found.problem.id, found.problem.title, limits.seconds, limits.memory_mb, found)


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
    chosen = with_solutions(problem._assembled, [Path(file)])
    store = chosen.store if save else None
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    options = Options(seed, store, tuple(stages), seconds, cases)
    notes: list[str] = []

    def listen(event: object) -> None:
        if isinstance(event, Note):
            notes.append(word(event.notice))

    with open_executor(jobs) as executor:
        report = workflows.stress(chosen.problem, options, executor, listen)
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


def inputs(problem: Problem) -> "SearchStrategy[str]":
    """A Hypothesis strategy for the problem's small legal inputs."""
    from judge.format.generating.strategy import input_strategy

    definition = problem._assembled.problem
    if definition.format is None:
        raise UsageError(f"{problem.id} has no format to make inputs from")

    def is_valid(input: str) -> bool:
        with Runner() as runner:
            return all(validate(v, runner, input.encode()) is None for v in definition.validators)

    strategy = input_strategy(definition.format)
    return strategy.filter(is_valid) if definition.validators else strategy


def _counterexample(failure: Failure) -> Counterexample | None:
    if failure.stage == Stage.BUILD:
        return None
    run, guess = failure.result.run, failure.shrinking
    return Counterexample(
        input=_text(failure.input),
        expected_output=None if failure.answer is None else _text(failure.answer),
        output=_text(run.stdout) if run else "",
        stderr=_text(run.stderr) if run else "",
        input_file=failure.input_file,
        original_input=_text(guess.original) if guess and guess.inferred else None,
    )


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
