"""A few quick runs that show whether a program answers a problem, even if it has a mistake."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from judge.errors import JudgeError
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.problems.derived import described
from judge.problems.problem import Problem
from judge.programs.build import CompileError
from judge.running.job import Job, Submission
from judge.running.subject import Setup, limits_for
from judge.values import replace
from judge.workflows.gen import generate

Example = tuple[str, str | None]  # an input and its answer

_INPUTS = 12
_FIRST_STEP = 40  # on the smallest inputs, many problems have the same answers
_MOST_CHARACTERS = 60_000
_MOST_TIMEOUTS = 2


class DoesNotCompile(Exception):
    """Nothing can be told of the program yet."""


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
        outputs = _outputs(problem, [(each, None) for each in inputs])
        return [(i, out) for i, out in outputs if out is not None and len(out) < _MOST_CHARACTERS]
    return []


def agrees(problem: Problem, examples: Sequence[Example], *, are_samples: bool = False) -> bool:
    """Whether the one solution gives more of these answers than another task's would by chance.

    Raises DoesNotCompile.
    """
    passes = list[str]()
    for tried, (input, output) in enumerate(_outputs(problem, examples), 1):
        if output is not None:
            passes.append(output)
            if are_samples and _is_telling(input, output):
                return True
        elif tried - len(passes) > len(examples) // 3 and not are_samples:
            return False
    misses, kinds = len(examples) - len(passes), len({tuple(each.split()) for each in passes})
    return bool(passes) and misses <= len(examples) // (3 if kinds > 2 else 10)


def _is_telling(input: str, output: str) -> bool:
    """Whether an answer is unlikely by chance, as a long number is; unlike YES, 0 or -1."""
    is_copied = set(output.split()) <= set(input.split())
    return sum(map(str.isdigit, output)) >= 3 and not is_copied


def _outputs(problem: Problem, examples: Sequence[Example]) -> Iterator[tuple[str, str | None]]:
    """Each input with the output of the one solution, or None where it fails.

    They end early if it cannot be run, or keeps running out of time.
    """
    inputs = [input.encode() for input, _ in examples]
    with suppress(JudgeError), closing(Job(problem)) as job:
        source, timeouts = problem.solutions[0].source, 0
        if isinstance(job.programs.build(source, False), CompileError):
            raise DoesNotCompile
        subject = job.subject(Submission(0, Setup(limits_for(problem, source))))
        for (text, known), input, seen in zip(
            examples, inputs, subject.run_all(inputs), strict=True
        ):
            answer = None if known is None else known.encode()
            result = subject.compare(seen, input, answer) or subject.judge(input, answer)
            output = (result.run.stdout if result.run else seen.output) or b""
            yield text, output.decode(errors="replace") if result.verdict is Verdict.AC else None
            timeouts += result.verdict is Verdict.TLE
            if timeouts >= _MOST_TIMEOUTS:
                return
