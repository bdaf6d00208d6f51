"""Small inputs that are guided by the programs: by their sources, and by their branches."""

from collections.abc import Iterator
from random import Random

from judge.format.edits.echoes import echoed
from judge.format.edits.mutation import mutated
from judge.format.edits.repair import made_legal
from judge.format.expressions import Data
from judge.hard_inputs.generate import generate_from_recipe
from judge.hard_inputs.mutation import mutated_recipe
from judge.hard_inputs.recipe import Recipe
from judge.inputs.campaign import Campaign, running
from judge.inputs.from_recipes import hints_of, is_plain
from judge.inputs.random_inputs import as_input, random_data
from judge.inputs.source import DrawnInput, Stream
from judge.problems.problem import PASSES, Problem
from judge.programs.metering.meters import PACES
from judge.programs.sources import Source
from judge.running.job import Job
from judge.running.meter import Meter, open_meter
from judge.running.reference_budget import Effort

_FIRST_MUTANT = 600  # most faults show sooner, and should not wait for a metered build
_CAMPAIGN = 2000  # steps that build on each other
_MOST_METERED = 2  # solutions


class Planted(Stream):
    """Random inputs and small instances of recipes, with the sources' numbers and words in them."""

    def applies(self, problem: Problem) -> bool:
        return is_plain(problem)

    def draw(self, job: Job, k: int, easy: bool) -> DrawnInput:
        return DrawnInput(
            as_input(job, _planted(job, Random(f"{self.options.seed} guided {k}"), easy)), k
        )


def _planted(job: Job, rng: Random, easy: bool = False) -> Data | None:
    format, hints = job.problem.format, job.kept(hints_of)
    assert format is not None
    if easy or rng.random() < 0.5:
        data = random_data(job, rng, held=Effort.EASY if easy else None)
    else:
        recipe = mutated_recipe(format, Recipe(), (), hints, rng)
        recipe = mutated_recipe(format, recipe, (), hints, rng)
        data = generate_from_recipe(
            format, recipe, int(6 * 20 ** rng.random() ** 2), rng.getrandbits(32)
        )
        if rng.random() < 0.5:
            return data
    return data if easy or data is None else _mutant(job, data, rng) or data


def _mutant(job: Job, data: Data, rng: Random) -> Data | None:
    format = job.problem.format
    assert format is not None
    if job.problem.reference is None and rng.random() < 0.2:  # no answers lead `RareAnswers` there
        return made_legal(format, echoed(format, data, rng))
    return made_legal(format, mutated(format, data, rng, job.kept(hints_of).token))


class Mutants(Stream):
    """An input that takes a solution down a new branch is kept, and changed further."""

    def applies(self, problem: Problem) -> bool:
        return is_plain(problem) and bool(_countable(problem))

    def takes(self, problem: Problem, k: int) -> bool:
        return k >= _FIRST_MUTANT and k % 3 > 0

    def draw(self, job: Job, k: int, easy: bool) -> DrawnInput | None:
        if easy:
            return None
        number, step = divmod((k - _FIRST_MUTANT) * 2 // 3, _CAMPAIGN)
        seed = f"{self.options.seed} mutants {number}"
        campaign = running(job, _Branches, seed, self.options.cold)
        if not (input := campaign.input(step)):
            return None
        # Later campaigns start from nothing, so they find the same branches again.
        return DrawnInput(input, k, is_news=not number and step in campaign.finds)


def _countable(problem: Problem) -> list[Source]:
    hopeful = (each.source for each in problem.solutions if each.expected == PASSES)
    return [source for source in hopeful if source.language.family in PACES][:_MOST_METERED]


class _Branches(Campaign):
    fresh_share = 0.05

    def __init__(self, job: Job, seed: str, cold: bool) -> None:
        super().__init__(job, seed, cold)
        self._branches: set[tuple[int, int, int]] = set()  # a meter, a place, a count's magnitude
        self._cost = 0.0  # in whole metered runs of the longest kind

    def fresh(self) -> Data | None:
        return _planted(self.job, self.rng)

    def mutant(self, parent: Data) -> Data | None:
        return _mutant(self.job, parent, self.rng)

    def interesting(self, inputs: list[bytes]) -> Iterator[bytes]:
        if self._cost > 2:  # the program is slow even on these, so no more is metered
            return
        sources, smallest = _countable(self.job.problem), min(inputs, key=len)
        meters = (open_meter(self.job, source, smallest, self.cold) for source in sources)
        for number, meter in enumerate(meters):
            if meter and meter.fixed_steps < meter.pace.most_steps / 1000:
                yield from self._with_new_branches(number, meter, inputs)

    def _with_new_branches(self, number: int, meter: Meter, inputs: list[bytes]) -> Iterator[bytes]:
        for input in inputs:
            if self._cost > 2:
                return
            (reading,) = meter.read([input])
            self._cost += 1 if reading is None else reading.total / meter.pace.most_steps
            steps = reading.steps.items() if reading else ()
            if new := {(number, place, min(n, 4)) for place, n in steps} - self._branches:
                self._branches |= new
                yield input
