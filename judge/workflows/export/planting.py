"""Planting small edits in the reference, and finding the inputs that break them."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, zip_longest
from random import Random

from judge.explain.causes.scope import has_edits
from judge.notices import Notice
from judge.programs.file_io.path_guard import hazardous_line
from judge.programs.sources import Source, source_line
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.source_edits.edit import Edit
from judge.tasks.export.breaking import Enough, broken_edits, planted_edits, runnable_edits
from judge.tasks.export.candidates import Candidate
from judge.workflows.export.gathering import deadline_for
from judge.workflows.export.results import PlantedEdit

_SECONDS = 20  # for each of the two searches
_PER_TASK = 16  # edits
_FIRST_INPUTS = 24
_EASY = 8  # an edit that fails so many of the first inputs is broken by any test set
# How far into the inputs each round goes, and how many that break an edit are then enough.
_ROUNDS = ((100, 3), (300, 2), (600, 1), (1000, 1))
_MOST_KEPT = 100  # of the inputs that break edits
_BAD_ENDINGS = 3


class Planting:
    """Running every edit on every input would take minutes. So the easy edits are set aside, a few
    inputs are found for each of the others, and only those inputs meet all of these edits."""

    def __init__(self, judging: Judging, reference: SolutionState) -> None:
        self._judging, self._reference = judging, reference
        self._planted: tuple[Edit, ...] = ()
        self._tried: list[Edit] = []
        self._breakable: set[Edit] = set()
        self.obstacle: Notice | None = _obstacle(reference.solution.source)
        self.is_cut_short = False

    def survey(
        self, pool: Sequence[Candidate], favourites: Sequence[Candidate]
    ) -> dict[Candidate, set[Edit]]:
        """The favourites and the inputs that break edits, each with the hard edits that it breaks.

        Of edits that the same inputs break, only one is listed.
        """
        judging, found = self._judging, {each: set[Edit]() for each in favourites}
        if self.obstacle or not (pool := [each for each in pool if each.is_small]):
            return found
        judging.progress("planting edits", self._reference.solution.name)
        Random(judging.options.seed).shuffle(pool)
        what = (self._reference.submission, [each.answer[:200] for each in pool[:200]])
        self._planted = judging.dispatcher.call(planted_edits, *what)
        edits = judging.dispatcher.call(runnable_edits, what[0], self._planted)

        deadline = deadline_for(judging, _SECONDS)
        first = self._run(edits, pool[:_FIRST_INPUTS], Enough(_EASY, _BAD_ENDINGS, deadline))
        hard = [edit for edit, inputs in first.items() if len(inputs) < _EASY]
        breakers = self._breakers(hard, [*dict.fromkeys([*favourites, *pool])], deadline)
        self._tried = [edit for edit, inputs in first.items() if inputs or edit in breakers]

        # Each edit's first input comes before any edit's second.
        ranked = [*filter(None, chain(*zip_longest(*breakers.values())))]
        kept = [*dict.fromkeys([*favourites, *[*dict.fromkeys(ranked)][:_MOST_KEPT]])]
        enough = Enough(math.inf, 2 * _BAD_ENDINGS, deadline_for(judging, _SECONDS))
        matrix = self._run([edit for edit in breakers if breakers[edit]], kept, enough)
        rows = {frozenset([*breakers[e], *matrix.get(e, ())]): e for e in reversed(breakers)}
        found |= {each: set() for each in (*kept, *ranked)}
        for inputs, edit in rows.items():
            for each in inputs:
                found[each].add(edit)
        return found

    def report(self, tests: dict[Candidate, str]) -> Iterator[PlantedEdit]:
        """What became of each edit, on these named tests."""
        source = self._reference.solution.source
        broken = self._run(self._tried, [*tests], Enough(1, 1, math.inf))
        for edit, inputs in broken.items():
            if line := source_line(source, edit.line, edit.column(source.text)):
                test = tests[inputs[0]] if inputs else None
                edited = edit.corrected_line(source.text)
                yield PlantedEdit(line, edited, test, edit in self._breakable)

    def _breakers(
        self, edits: Sequence[Edit], pool: Sequence[Candidate], deadline: float
    ) -> dict[Edit, list[Candidate]]:
        """A few for each edit. All edits get through a round before any begins the next."""
        found: dict[Edit, list[Candidate]] = {}
        for (start, _), (stop, wanted) in pairwise([(0, 0), *_ROUNDS]):
            waiting = [edit for edit in edits if len(found.get(edit, ())) < wanted]
            enough = Enough(wanted, _BAD_ENDINGS, deadline)
            for edit, inputs in self._run(waiting, pool[start:stop], enough).items():
                found.setdefault(edit, []).extend(inputs)
        return found

    def _run(
        self, edits: Sequence[Edit], candidates: Sequence[Candidate], enough: Enough
    ) -> dict[Edit, list[Candidate]]:
        candidates = [each for each in candidates if each.is_small]
        pairs = [(each.input, each.answer) for each in candidates]
        calls = (
            (self._reference.submission, self._planted, edits[at : at + _PER_TASK], pairs, enough)
            for at in range(0, len(edits), _PER_TASK)
        )
        found: dict[Edit, list[Candidate]] = {}
        if not (edits and pairs):
            return found
        for some in self._judging.dispatcher.in_order(broken_edits, calls):
            found |= {edit: [candidates[k] for k in places] for edit, places in some.items()}
            detail = f"{len(found)} of {len(edits)}, on {len(pairs):,} inputs"
            self._judging.progress("trying edits", detail)
        self._breakable.update(edit for edit in found if found[edit])
        self.is_cut_short |= time.time() > enough.deadline
        return found


def _obstacle(reference: Source) -> Notice | None:
    if not has_edits(reference.language):
        return Notice("export: language has no edits", language=reference.language.name)
    place = hazardous_line(reference)
    return Notice("export: edits not confined", place=place) if place else None
