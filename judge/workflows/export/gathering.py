"""The inputs that the tests are chosen from: samples, the start of a search, and large ones."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, zip_longest

from judge.explain.causes.scope import LARGEST_INPUT
from judge.format.generating.extremes import full_style, large_styles
from judge.format.generating.sizes import estimate_size
from judge.inputs.extremes import Extremes, styled_input
from judge.inputs.from_recipes import is_plain
from judge.inputs.plan import measure_reference, plan_search, source_warnings
from judge.inputs.source import Case, Listing, listings
from judge.inputs.stages import Stage
from judge.inputs.stored import read_case
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.search.judging import Judging
from judge.search.slowest import slowest_cases
from judge.search.solution_state import SolutionState
from judge.tasks.export.candidates import Candidate, checked, drawn_candidates, listed_candidate
from judge.values import replace

_POSITIONS, _BATCH, _SECONDS = 2500, 250, 15
_MIDDLE_SIZES = (100, 1000)  # values
_RECIPES = 48


class Supply:
    """Makes candidates, checks those that are chosen, and counts what had to be left out."""

    def __init__(self, judging: Judging) -> None:
        self._judging, self._dispatcher = judging, judging.dispatcher
        self._checked: dict[Candidate, Candidate | None] = {}
        self._left_out: Counter[Notice] = Counter()
        self._unanswered: list[str] = []
        self.is_cut_short = False

    def stored(self) -> tuple[list[Candidate], list[Candidate]]:
        """The samples; and the rest of the tests that came with a package."""
        problem = self._judging.problem
        found = self._made("samples", (read_case(Stage.SAMPLES, each) for each in problem.samples))
        samples = [c for c in found if c.name.startswith("sample") or not problem.complete_tests]
        return samples, [each for each in found if each not in samples]

    def small(self) -> list[Candidate]:
        judging, options = self._judging, self._judging.options
        if (plan := plan_search(judging.problem, options)) is None:
            judging.warnings.append(Notice("nothing to generate from"))
            return []
        judging.warnings.extend(self._dispatcher.call(source_warnings, plan))
        plan = replace(plan, start_up=self._dispatcher.call(measure_reference, options))
        positions, deadline = range(options.cases or _POSITIONS), deadline_for(judging, _SECONDS)
        calls = ((plan, positions[at : at + _BATCH], deadline) for at in positions[::_BATCH])
        found: list[Candidate] = []
        for some in self._dispatcher.in_order(drawn_candidates, calls):
            found += some
            judging.progress("making small inputs", f"{len(found):,}")
        self.is_cut_short |= time.time() > deadline
        return found

    def middling(self) -> list[Candidate]:
        """The extremes of the large stage, at sizes that every edit can be run on."""
        problem, options = self._judging.problem, self._judging.options
        if problem.format is None:
            return []
        cases: Iterable[Case] = self._cases(listings(Stage.LARGE, problem, options))
        if not _has_only_small_inputs(problem):
            named = large_styles(problem.format)
            sized = [replace(style, size=size) for size in _MIDDLE_SIZES for _, style in named]
            styles = [style for k, style in enumerate(sized) if style not in sized[:k]]
            cases = (
                Case(Stage.LARGE, "", partial(styled_input, style=s, seed=f"{options.seed} {k}"))
                for k, s in enumerate(styles)
            )
        return self._made("making inputs of middle size", cases)

    def large(self, wanted: int) -> list[Candidate]:
        """The problem's own worst cases and the largest inputs, in turns."""
        problem, options = self._judging.problem, self._judging.options
        own = self._cases(listings(Stage.WORST, problem, options))
        extremes = Extremes(Stage.LARGE, options)
        largest = [c for c in self._cases([extremes] if problem.format else []) if c.is_largest]
        # Those that go past the usual size come last, and have the right to be called the largest.
        largest.sort(key=lambda case: not case.name.startswith("largest"))
        cases = [*filter(None, chain(*zip_longest(own, largest)))][:wanted]
        found = self._made("making large inputs", cases)
        if len(found) < len(cases) and problem.format and self._unanswered:
            # Inputs that are too slow are made again, as large as the reference can answer.
            names = [case.name for case in largest[:wanted]]
            again = self._cases(filter(None, [extremes.observe(names)]))
            found += self._made("making large inputs", again[: len(cases) - len(found)])
        return found

    def slowest(self, reference: SolutionState) -> list[Candidate]:
        """Of a reference that is too slow for the largest inputs, there is no more to learn."""
        if self._unanswered or not is_plain(self._judging.problem):
            return []
        cases = slowest_cases(self._judging, reference, _RECIPES)
        # A recipe with no parts is a random input, which the large ones include.
        return self._made("making large inputs", (c for c in cases if c.recipe and c.recipe.parts))

    def answered(self, input: bytes) -> list[Candidate]:
        """A counterexample as a candidate, if the reference answers it."""
        return self._made("checking the answers", [Case(Stage.SAVED, "", input)])

    def fit(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those that are fit to be tests, each with the answer of a fresh run."""
        candidates = [*dict.fromkeys(candidates)]
        new = [each for each in candidates if each not in self._checked]
        results = self._dispatcher.in_order(checked, ((each,) for each in new))
        for each, result in zip(new, results, strict=True):
            self._judging.progress("checking the answers")
            self._checked[each] = result if isinstance(result, Candidate) else None
            self._left_out.update([result] if isinstance(result, Notice) else [])
        return [*filter(None, (self._checked[each] for each in candidates))]

    def is_unfit(self, candidate: Candidate) -> bool:
        return self._checked.get(candidate, candidate) is None

    def warnings(self) -> Iterator[Notice]:
        if self._unanswered:
            yield Notice("export: unanswered", names=tuple(self._unanswered))
        by_code = {why.code: why for why in reversed(self._left_out)}
        for code, why in by_code.items():
            inputs = sum(n for each, n in self._left_out.items() if each.code == code)
            yield Notice("export: left out", inputs=inputs, why=why)

    def _cases(self, sources: Iterable[Listing]) -> list[Case]:
        problem = self._judging.problem
        return [case for each in sources for case in each.cases(problem, self._dispatcher.call)]

    def _made(self, step: str, cases: Iterable[Case]) -> list[Candidate]:
        cases, found = [*cases], list[Candidate]()
        results = self._dispatcher.in_order(listed_candidate, ((case,) for case in cases))
        for number, case in enumerate(cases, 1):
            self._judging.progress(step, f"{number} of {len(cases)}")
            if isinstance(result := next(results), Candidate):
                found.append(result)
            elif result and case.name:
                self._unanswered.append(case.shown_name())
        return found


def deadline_for(judging: Judging, seconds: float) -> float:
    """When a step must end, by time.time(). Most end long before, having done a fixed amount."""
    chosen = judging.options.seconds
    return time.time() + (seconds if chosen is None else chosen)


def _has_only_small_inputs(problem: Problem) -> bool:
    assert problem.format is not None
    return estimate_size(problem.format, full_style(problem.format).ends).bytes <= LARGEST_INPUT
