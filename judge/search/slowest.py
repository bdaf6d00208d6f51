"""The stage `slowest`: evolve recipes on modest inputs, then judge the best at the largest size.

Recipes are scored in rounds, and a round depends only on those before it, so the number of jobs
changes nothing.
"""

import math
import time
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from judge.hard_inputs.initial_recipes import initial_recipes
from judge.hard_inputs.mutation import mutated_recipe
from judge.hard_inputs.recipe import Recipe
from judge.hard_inputs.slots import full_size, in_words, slots_of
from judge.inputs.from_recipes import Traps, hints_in, is_plain, legal_recipe_input
from judge.inputs.source import Case
from judge.inputs.stages import Stage
from judge.search.budget import SLOWEST_SHARE
from judge.search.judging import Judging
from judge.search.listed import run_cases
from judge.search.solution_state import SolutionState
from judge.tasks.recipe_scoring import (
    ProbeSettings,
    Score,
    anti_hash_recipes,
    calibrate,
    score_all,
    simplified,
)

_SECONDS, _FURTHER_SECONDS = 4.0, 0.5  # by default: for one solution, and for each further one
_SECONDS_ALONE = 10.0  # when no other stage is run
_ROUND, _PARENTS = 24, 8
_ROUNDS_PER_FINAL = 12  # a long search judges its best after every so many
_SECOND_LOOKS, _LARGER = 4, 8  # so many are scored again, at so many times the size
_SURE = 5  # a guess of this many time limits is judged at once
_GAIN, _IDLE_ROUNDS = 1.2, 2  # it is stuck after so many rounds that gain less
_MANY = 240  # recipes
_DEEP_MEMORY = 1 << 20


def search_slowest(judging: Judging) -> None:
    if not (judging.options.runs(Stage.SLOWEST) and is_plain(judging.problem)):
        return
    if judging.problem.reference and not judging.options.runs(Stage.LARGE):  # which has them too
        traps = Traps(Stage.SLOWEST, judging.options)
        run_cases(judging, traps.cases(judging.problem, judging.dispatcher.call))
    if not (states := judging.active()):
        return
    judging.progress(Stage.SLOWEST, "building")
    calls = ((each.submission, judging.options.seed) for each in states)
    settings = [*judging.dispatcher.in_order(calibrate, calls)]
    searches = [_RecipeSearch(judging, *each) for each in zip(states, settings, strict=True)]
    seconds, recipes = _budget(judging, len(searches))
    for each in searches:
        each.search(time.monotonic() + seconds / len(searches), recipes)
    finals = [case for each in searches for case in each.finals(2 if len(searches) == 1 else 1)]
    run_cases(judging, finals, math.inf if _is_alone(judging) else judging.budget.last_deadline())


def slowest_cases(judging: Judging, state: SolutionState, recipes: int) -> list[Case]:
    """The inputs that cost one solution most, of so many recipes. They are not judged."""
    settings = judging.dispatcher.call(calibrate, state.submission, judging.options.seed)
    search = _RecipeSearch(judging, state, settings)
    search.search(time.monotonic() + _SECONDS_ALONE, recipes)
    return [*search.finals(1)]


def _is_alone(judging: Judging) -> bool:
    return {*judging.options.stages} == {Stage.SLOWEST}


def _budget(judging: Judging, solutions: int) -> tuple[float, float]:
    """Seconds for all solutions together, and recipes for each."""
    options = judging.options
    is_alone = _is_alone(judging)
    share = 1 if is_alone else SLOWEST_SHARE
    recipes = math.inf if options.cases is None else math.ceil(options.cases * share)
    if options.seconds is not None or options.cases is not None:
        return math.inf if options.seconds is None else options.seconds * share, recipes
    return (_SECONDS_ALONE if is_alone else _SECONDS) + _FURTHER_SECONDS * (solutions - 1), recipes


class _RecipeSearch:
    """The search for one solution."""

    def __init__(self, judging: Judging, state: SolutionState, settings: ProbeSettings) -> None:
        assert judging.problem.format is not None
        self.state, self._judging, self._gauge = state, judging, settings
        self._format, self._hints = judging.problem.format, hints_in(judging.problem)
        self._rng = Random(f"{settings.seed} slowest")
        self._waiting = initial_recipes(self._format, self._hints)
        self._unseen: list[Recipe] = []  # their cost shows only in a real run
        self._scores: dict[Recipe, Score | None] = {}
        self._judged: set[Recipe] = set()

    def search(self, deadline: float, most: float) -> None:
        for recipe, is_seen in self._judging.dispatcher.call(
            anti_hash_recipes, self.state.submission
        ):
            (self._waiting if is_seen and self._gauge.is_counted else self._unseen).insert(
                2, recipe
            )
        rounds, false_alarms, idle, best = 0, 0, 0, 0.0
        while self.state.active and (batch := self._next_round(most - len(self._scores))):
            self._judging.progress(
                Stage.SLOWEST, f"{self.state.solution.name}, {len(self._scores):,} patterns"
            )
            scores = self._score(batch, self._gauge.size, deadline)
            self._scores |= scores
            self._judging.tally.recipes += len(scores)
            top = max((score.seconds for score in self._scores.values() if score), default=0)
            is_exploring = self._waiting and len(self._scores) < _MANY
            idle, best = (0, top) if is_exploring or top > _GAIN * best else (idle + 1, best)
            if time.monotonic() > deadline or (idle >= _IDLE_ROUNDS and self._may_stop(top)):
                return
            rounds += 1
            is_sure = false_alarms < 2 and any(map(self._is_alarming, self._candidates()))
            if is_sure or (
                rounds % _ROUNDS_PER_FINAL == 0 and deadline - time.monotonic() > _SECONDS
            ):
                run_cases(self._judging, self.finals(1))
                false_alarms += is_sure

    def _may_stop(self, slowest: float) -> bool:
        """Beside other stages, a default search may end once it is stuck."""
        judging, limit = self._judging, self.state.submission.setup.limits.seconds
        return (
            judging.budget.is_default
            and not _is_alone(judging)
            and (slowest < limit / 2 or len(self._scores) > _MANY)
        )

    def finals(self, wanted: int) -> Iterator[Case]:
        """The best that have not been judged yet, at the largest size."""
        if not self.state.active:
            return
        unseen, self._unseen = self._unseen, []
        chosen = [(recipe, "seconds") for recipe in self._best_at_second_look()[:wanted]]
        chosen += [(r, target) for target in ("depth", "memory") if (r := self._greediest(target))]
        self._judged.update(recipe for recipe, _ in chosen)
        call, index = self._judging.dispatcher.call, self.state.submission.index
        plain = [call(simplified, self._gauge, r, self._scores[r], target) for r, target in chosen]
        for recipe in dict.fromkeys([*plain, *unseen]):
            make = partial(legal_recipe_input, recipe=recipe, seed=self._gauge.seed)
            name = in_words(self._format, recipe)
            yield Case(Stage.SLOWEST, name, make, recipe=recipe, only_for=index)

    def _next_round(self, most: float) -> list[Recipe]:
        """The next recipes to score. Empty when no new one turns up."""
        size = int(min(_ROUND, most))
        batch, self._waiting = self._waiting[:size], self._waiting[size:]
        ranked = self._ranked("seconds")
        parents = [*ranked[:_PARENTS], *self._ranked("depth")[:1], *self._ranked("memory")[:1]]
        for _ in range(20 * size if parents else 0):
            if len(batch) == size:
                break
            parent = parents[int(len(parents) * self._rng.random() ** 2)]
            child = mutated_recipe(
                self._format, parent, ranked[: 5 * _PARENTS], self._hints, self._rng
            )
            batch += [child] if child not in self._scores and child not in batch else []
        return batch

    def _score(
        self, recipes: Sequence[Recipe], size: int, deadline: float
    ) -> dict[Recipe, Score | None]:
        dispatcher, left = self._judging.dispatcher, deadline - time.monotonic()
        jobs = min(dispatcher.executor.jobs, len(recipes))
        calls = ((self._gauge, recipes[k::jobs], size, left) for k in range(jobs))
        arrived = dispatcher.results_by(self._judging.budget.scoring_deadline(), score_all, calls)
        places = ((recipe, *divmod(k, jobs)) for k, recipe in enumerate(recipes))
        return {r: arrived[job][at] for r, at, job in places if at < len(arrived.get(job, ()))}

    def _ranked(self, target: str) -> list[Recipe]:
        """The recipes, best first. Of those that score alike, only the shortest is kept."""
        scored = [(recipe, score) for recipe, score in self._scores.items() if score]
        by_level: dict[tuple[bool, int], Recipe] = {}
        for recipe, score in sorted(scored, key=lambda pair: len(pair[0].parts)):
            level = int(30 * math.log(getattr(score, target) + 1e-9))
            by_level.setdefault((score.has_failed and target == "seconds", level), recipe)
        return [by_level[level] for level in sorted(by_level, reverse=True)]

    def _candidates(self) -> list[Recipe]:
        """The recipes to judge.

        One that limits a size may stop growing early, so those get only half.
        """
        fresh = [recipe for recipe in self._ranked("seconds") if recipe not in self._judged]
        slots = slots_of(self._format)
        whole = (r for r in fresh if all(slots[part.slot].aspect != "size" for part in r.parts))
        return [*dict.fromkeys([*fresh[: _SECOND_LOOKS // 2], *whole, *fresh])][:_SECOND_LOOKS]

    def _is_alarming(self, recipe: Recipe) -> bool:
        score, limit = self._scores[recipe], self.state.submission.setup.limits.seconds
        return score is not None and (score.has_failed or score.seconds > _SURE * limit)

    def _best_at_second_look(self) -> list[Recipe]:
        candidates, size = self._candidates(), _LARGER * self._gauge.size
        if self._gauge.size >= full_size(self._format) or len(candidates) < 2:
            return candidates
        again = self._score(candidates, size, math.inf)
        if len(again) < len(candidates):  # the time ran out
            return candidates
        scored = {recipe: score for recipe, score in again.items() if score}
        return sorted(scored, key=lambda r: (scored[r].has_failed, scored[r].seconds), reverse=True)

    def _greediest(self, target: str) -> Recipe | None:
        """The recipe that takes by far more stack, or more memory, than a random input does."""
        best, usual = next(iter(self._ranked(target)), None), self._scores.get(Recipe())
        if best is None or usual is None or best in self._judged:
            return None
        least = 3 * getattr(usual, target) + (_DEEP_MEMORY if target == "memory" else 32)
        return best if getattr(self._scores[best], target) > least else None
