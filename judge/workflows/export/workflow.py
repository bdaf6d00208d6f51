"""From a problem to its test set: gather inputs, see what each breaks, and choose."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from judge.errors import ProblemFailure, UsageError
from judge.notices import Notice
from judge.options import Options
from judge.problems.description import require_inputs
from judge.problems.knowledge import Doubts
from judge.problems.problem import Problem, Solution
from judge.results import Listener
from judge.running.executors.base import Executor
from judge.search.judging import Judging, begin_judging
from judge.search.preparation import (
    apply_measured_limit,
    build_for_samples,
    build_for_search,
    describe,
)
from judge.search.solution_state import SolutionState
from judge.source_edits.edit import Edit
from judge.tasks.export.candidates import Candidate
from judge.values import replace
from judge.workflows.export.choosing import by_gain
from judge.workflows.export.folder import plain_files, require_empty, write_folder
from judge.workflows.export.gathering import Supply
from judge.workflows.export.kattis import as_kattis_judges, package_files, package_warnings
from judge.workflows.export.legality import like_its_samples
from judge.workflows.export.planting import Planting
from judge.workflows.export.results import (
    DOUBTS_FILE,
    ExportedTest,
    JudgedSolution,
    Order,
    Purpose,
    TestSet,
)
from judge.workflows.export.solutions import Breaking, Verdicts
from judge.workflows.export.traits import WEIGHTS, Trait, traits_of

_LARGE_SHARE = 1 / 6  # of the tests
_FAVOURITES = 40  # at least so many inputs meet the edits for their traits alone

Chosen = dict[Candidate, Purpose]


def export(
    problem: Problem,
    order: Order,
    options: Options,
    executor: Executor,
    listen: Listener,
    doubts_text: Callable[[Doubts], str],
) -> TestSet:
    """Write the test set. If its inputs may be illegal, a file with `doubts_text` says why."""
    require_empty(order.folder)
    _require_exportable(problem)
    is_package = order.layout == "kattis"
    problem = as_kattis_judges(problem) if is_package else problem
    test_set = _test_set(problem, order, options, executor, listen)
    files = package_files(test_set) if is_package else plain_files(test_set)
    if test_set.doubts:
        files[DOUBTS_FILE] = doubts_text(test_set.doubts).encode(errors="replace")
    write_folder(order.folder, files)
    more = package_warnings(test_set, order.folder) if is_package else ()
    return replace(test_set, warnings=(*test_set.warnings, *more))


def _test_set(
    problem: Problem, order: Order, options: Options, executor: Executor, listen: Listener
) -> TestSet:
    assert problem.reference is not None
    # Only a package holds the solutions that are right.
    given = (s for s in problem.solutions if order.layout == "kattis" or s.name not in order.right)
    solutions = [each for each in given if each.source.text != problem.reference.text]
    narrowed = replace(
        like_its_samples(problem), solutions=(*solutions, Solution(problem.reference, named=True))
    )
    judging = begin_judging(narrowed, options, executor, listen, shrinks=False)
    judging.dispatcher.note(*problem.remarks)
    build_for_samples(judging, searches=True)
    limits = apply_measured_limit(judging)
    build_for_search(judging)
    describe(judging)
    setter = _Setter(judging, order, replace(problem, limits=limits, time_multiplier=None))
    return setter.test_set(setter.choose())


def _require_exportable(problem: Problem) -> None:
    if problem.needs_interactor:
        raise UsageError("an interactive problem has no answer files, so it cannot be exported")
    if problem.reference is None:
        raise UsageError("the answers come from a right solution: name one with --against FILE")
    require_inputs(problem)
    makers = (problem.format, problem.describer, problem.generators, problem.families)
    if not any((*makers, problem.fixed_generators, problem.samples)):
        raise UsageError(
            "there is nothing to make inputs from: pass --statement, --format or --gen, "
            "or a --validator that uses testlib"
        )


class _Setter:
    """Chooses the tests of one set."""

    def __init__(self, judging: Judging, order: Order, problem: Problem) -> None:
        self._judging, self._order, self._problem = judging, order, problem
        *states, self._reference = judging.states
        for state in (each for each in states if each.failure):
            assert state.failure is not None
            name, message = state.solution.name, state.failure.result.reason
            if state.solution.named:
                raise UsageError(f"{name} does not compile:\n{message}")
            judging.warnings.append(Notice("export: does not compile", name=name))
        self._states = [each for each in states if each.active]
        self._supply, self._verdicts = Supply(judging), Verdicts(judging)
        self._planting = Planting(judging, self._reference)
        self._tried = 0

    def choose(self) -> Chosen:
        supply, count = self._supply, self._order.count
        samples, stored = supply.stored()
        small = [*supply.small(), *supply.middling()]
        large = supply.large(max(2, round(count * _LARGE_SHARE)))
        slowest = supply.slowest(self._reference)
        pool = [*dict.fromkeys([*samples, *large, *slowest, *stored, *small])]
        self._tried = len(pool)

        chosen = self._for_solutions(supply.fit(samples), pool)
        shortest = sorted(small, key=lambda each: (len(each.input), each.input))
        for candidates, purpose in (
            (large[:2], Purpose.LARGE),
            (slowest[:1], Purpose.SLOWEST),
            (shortest[:1], Purpose.SMALLEST),
            ([each for each in large[2:] if not each.is_small], Purpose.LARGE),
            (slowest[1:], Purpose.SLOWEST),
        ):
            for each in supply.fit(candidates[: count - len(chosen)]):
                chosen.setdefault(each, purpose)
        if not (chosen := self._filled(chosen, pool)):
            raise ProblemFailure("no legal input got an answer from the reference")
        return chosen

    def _for_solutions(self, samples: list[Candidate], pool: Sequence[Candidate]) -> Chosen:
        """The samples and the inputs that break the wrong solutions. Samples yield their room."""
        count = self._order.count
        wrong = [each for each in self._states if each.solution.name not in self._order.right]
        breaking = Breaking(self._judging, self._supply, self._verdicts, self._problem)
        kept = samples[:count]
        while True:
            unbroken = [each for each in wrong if not self._verdicts.failures(each, kept, True)]
            needed = breaking.fewest_inputs(unbroken, pool) if unbroken else []
            if len(kept) + len(needed) <= count or not kept:
                break
            kept = kept[: max(count - len(needed), 0)]
        self._judging.warnings.extend(breaking.warnings)
        if len(kept) < len(samples) or len(needed) > count:
            self._judging.warnings.append(Notice("export: count too low", count=count))
        return dict.fromkeys(needed[:count], Purpose.SOLUTIONS) | dict.fromkeys(
            kept, Purpose.SAMPLE
        )

    def _filled(self, chosen: Chosen, pool: Sequence[Candidate]) -> Chosen:
        """With the inputs that add most: edits that they break, and traits that they have."""
        count, traits = self._order.count, traits_of(pool)
        weights: dict[Trait | Edit, float] = {
            trait: WEIGHTS[trait.kind] for its in traits.values() for trait in its
        }
        varied = islice(by_gain(traits, weights, chosen), max(_FAVOURITES, 2 * count))
        edits = self._planting.survey(pool, [*chosen, *(each for each, _ in varied)])
        weights |= {edit: 1 for its in edits.values() for edit in its}
        covers = {each: {*its, *traits.get(each, ())} for each, its in edits.items()}
        while True:
            usable = {each: its for each, its in covers.items() if not self._supply.is_unfit(each)}
            added = dict(islice(by_gain(usable, weights, chosen), count - len(chosen)))
            if len(fit := self._supply.fit(added)) == len(added):
                return chosen | {each: _purpose(added[each]) for each in fit}

    def test_set(self, chosen: Chosen) -> TestSet:
        judging, problem = self._judging, self._problem
        samples = [each for each, purpose in chosen.items() if purpose is Purpose.SAMPLE]
        rest = sorted(chosen.keys() - samples, key=lambda each: (len(each.input), each.input))
        digits = max(2, len(str(len(chosen))))
        names = {each: f"{k:0{digits}}" for k, each in enumerate([*samples, *rest], 1)}
        edits = tuple(self._planting.report(names))
        return TestSet(
            problem,
            judging.options.seed,
            tuple(
                ExportedTest(name, each.input, each.answer, chosen[each], each.name)
                for each, name in names.items()
            ),
            tuple(self._judged(state, names) for state in self._states),
            edits,
            self._tried,
            Doubts() if problem.knowledge.is_sound else problem.doubts,
            (*judging.warnings, *self._supply.warnings(), *self._warnings(names)),
        )

    def _judged(self, state: SolutionState, names: dict[Candidate, str]) -> JudgedSolution:
        failures = self._verdicts.failures(state, [*names], ends_at_timeout=True)
        by_name = {names[each]: result for each, result in failures.items()}
        return JudgedSolution(state.solution, state.solution.name in self._order.right, by_name)

    def _warnings(self, names: dict[Candidate, str]) -> Iterator[Notice]:
        reference = self._judged(self._reference, names)
        if tests := tuple(reference.failures):
            verdict = reference.failures[tests[0]].verdict
            name = reference.solution.name
            yield Notice("export: reference fails", name=name, verdict=verdict, tests=tests)
        if self._problem.is_compared_in_part:
            yield Notice("export: several answers")
        if self._planting.obstacle:
            yield self._planting.obstacle
        if self._supply.is_cut_short or self._planting.is_cut_short:
            yield Notice("export: cut short")


def _purpose(first_covered: Iterable[Trait | Edit]) -> Purpose:
    kinds = {goal.kind if isinstance(goal, Trait) else None for goal in first_covered}
    if None in kinds:
        return Purpose.EDITS
    return Purpose.BOUNDARY if kinds & {"end", "all at end", "ends"} else Purpose.VARIETY
