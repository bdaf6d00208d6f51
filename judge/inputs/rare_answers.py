"""Where most random inputs get one answer, such as -1: those that get another, and mutants."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from judge.format.edits.echoes import echoed
from judge.format.edits.mutation import neighbour
from judge.format.edits.repair import made_legal
from judge.format.expressions import Data
from judge.format.generating.style import small_style
from judge.inputs.campaign import Campaign, running
from judge.inputs.from_recipes import hints_of, is_plain
from judge.inputs.random_inputs import as_input, random_data
from judge.inputs.source import DrawnInput, Stream
from judge.problems.problem import Problem
from judge.running.job import Job
from judge.running.reference_budget import Effort
from judge.values import replace

_FIRST = 200  # most faults show sooner, and should not wait for the survey
_PERIOD, _TAKEN = 5, 2  # the first two of every five steps
_SURVEYED = 60  # random inputs whose answers are counted
_CAMPAIGN = 500  # steps that build on each other


class RareAnswers(Stream):
    asks_reference = True

    def applies(self, problem: Problem) -> bool:
        has_own_inputs = problem.generators and not problem.derived
        return is_plain(problem) and problem.reference is not None and not has_own_inputs

    def takes(self, problem: Problem, k: int) -> bool:
        return k >= _FIRST and k % _PERIOD < _TAKEN

    def draw(self, job: Job, k: int, easy: bool) -> DrawnInput | None:
        if easy or job.reference.is_costly:
            return None
        turns, place = divmod(k - _FIRST, _PERIOD)
        number, step = divmod(turns * _TAKEN + place, _CAMPAIGN)
        seed = f"{self.options.seed} rare answers {number}"
        if _usual_answer(job, self.options.cold) is None:
            return None
        input = running(job, _RareAnswers, seed, self.options.cold).input(step)
        return DrawnInput(input, k) if input else None


class _RareAnswers(Campaign):
    fresh_share = 0.3

    def __init__(self, job: Job, seed: str, cold: bool) -> None:
        super().__init__(job, seed, cold)
        assert job.problem.format is not None
        self._format = job.problem.format
        self._seen: set[tuple[bytes, int]] = set()  # an answer, and the length of its input

    def fresh(self) -> Data | None:
        data = _one_case(self.job, self.rng)
        for _ in range(self.rng.choice((1, 2, 3))):
            data = data and self._echoed(data)
        return data

    def mutant(self, parent: Data) -> Data | None:
        data = neighbour(self._format, parent, self.rng, self.job.kept(hints_of).token)
        return self._echoed(data) if self.rng.random() < 0.4 else data

    def _echoed(self, data: Data) -> Data:
        return made_legal(self._format, echoed(self._format, data, self.rng)) or data

    def interesting(self, inputs: list[bytes]) -> Iterator[bytes]:
        usual = _usual_answer(self.job, self.cold)
        answers = self.job.reference.answers(inputs, self.cold, Effort.EASY)
        for input, answer in zip(inputs, answers, strict=True):
            if answer and _first_line(answer) != usual and (answer, len(input)) not in self._seen:
                self._seen.add((answer, len(input)))
                yield input


def _usual_answer(job: Job, cold: bool) -> bytes | None:
    """The first line that most random inputs get, if there is one."""
    survey = job.kept(_survey)
    if not survey:
        rng = Random("survey")
        inputs = [i for _ in range(_SURVEYED) if (i := as_input(job, _one_case(job, rng)))]
        answers = job.reference.answers(inputs, cold, Effort.EASY)
        counts = Counter(_first_line(answer) for answer in answers if answer)
        survey.append(next((line for line, n in counts.items() if 2 * n > counts.total()), None))
    return survey[0]


def _survey(job: Job) -> list[bytes | None]:
    return []


def _one_case(job: Job, rng: Random) -> Data | None:
    """With one test case, as only the first line of an answer is looked at."""
    format = job.problem.format
    assert format is not None
    style = small_style(rng)
    if len(format.top.vars) == 1 and format.top.blocks():
        style = replace(style, ends=dict.fromkeys(format.top.vars, "low"))
    return random_data(job, rng, style, Effort.EASY)


def _first_line(answer: bytes) -> bytes:
    return answer.lstrip().partition(b"\n")[0].rstrip()
