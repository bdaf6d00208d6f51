"""A few quick runs that show whether a program answers a problem, even if it has a mistake."""

from collections.abc import Sequence
from contextlib import suppress

from judge.errors import JudgeError
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.options import Options
from judge.problems.case_files import written_cases
from judge.problems.derived import described
from judge.problems.problem import Problem
from judge.results import Event, Row
from judge.running.executors.executor import open_executor
from judge.values import replace
from judge.workflows.gen import generate
from judge.workflows.stress import test

Example = tuple[str, str | None]  # an input and its answer

_INPUTS = 12
_FIRST_STEP = 40  # on the smallest inputs, many problems have the same answers
_MOST_CHARACTERS = 60_000
_MOST_TIMEOUTS = 2


class DoesNotCompile(Exception):
    """Nothing can be told of the program yet."""


class _TooSlow(Exception):
    """Ends the runs of a program that keeps running out of time."""


def some_inputs(problem: Problem) -> list[str]:
    """A few inputs, the same each time. There are none if the problem has no way to make them."""
    found = []
    with suppress(JudgeError):
        problem = replace(described(problem), reference=None, solutions=())
        for step in range(_FIRST_STEP, _FIRST_STEP + _INPUTS):
            input = generate(problem, Stage.SMALL, 1, step, None, None)
            found.append(input.decode(errors="replace"))
    return [each for each in dict.fromkeys(found) if len(each) < _MOST_CHARACTERS]


def answers(problem: Problem, inputs: Sequence[str]) -> list[Example]:
    """What the problem's one solution prints, on the inputs that it gets through."""
    with suppress(DoesNotCompile):
        outputs = _passes(problem, [(each, None) for each in inputs])
        return [(i, output) for i, output in outputs if len(output) < _MOST_CHARACTERS]
    return []


def agrees(problem: Problem, examples: Sequence[Example], *, are_samples: bool = False) -> bool:
    """Whether the one solution gives more of these answers than another task's would by chance.

    Raises DoesNotCompile.
    """
    passes = _passes(problem, examples)
    misses = len(examples) - len(passes)
    kinds = len({tuple(output.split()) for _, output in passes})
    if are_samples and any(_is_telling(*each) for each in passes):
        return True
    return bool(passes) and misses <= len(examples) // (3 if kinds > 2 else 10)


def _is_telling(input: str, output: str) -> bool:
    """Whether an answer is unlikely by chance, as a long number is; unlike YES, 0 or -1."""
    is_copied = set(output.split()) <= set(input.split())
    return sum(map(str.isdigit, output)) >= 3 and not is_copied


def _passes(problem: Problem, examples: Sequence[Example]) -> list[tuple[str, str]]:
    """Each input on which its one solution does not fail, with the output."""
    cases = written_cases(examples)
    inputs = {case.name: input for case, (input, _) in zip(cases, examples, strict=True)}
    rows: list[Row] = []

    def listen(event: Event) -> None:
        rows.extend([event] if isinstance(event, Row) else [])
        if sum(row.result.verdict is Verdict.TLE for row in rows) >= _MOST_TIMEOUTS:
            raise _TooSlow

    alone = replace(
        problem,
        samples=cases,
        reference=None,
        other_references=(),
        validators=(),
        time_multiplier=None,
        complete_tests=False,
    )
    options = Options(1, stages=(Stage.SAMPLES,), every_case=True)
    with suppress(JudgeError, _TooSlow), open_executor(1) as executor:
        report = test(alone, options, executor, listen)
        if report.interrupted:
            raise KeyboardInterrupt
        if any(each.verdict is Verdict.CE for each in report.outcomes):
            raise DoesNotCompile
    return [
        (inputs[row.name], row.result.run.stdout.decode(errors="replace"))
        for row in rows
        if row.result.verdict is Verdict.AC and row.result.run
    ]
