"""The stages that are lists of cases: judging them in order, alone or beside the search."""

import math
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from judge.errors import ProblemFailure
from judge.inputs.source import Case, Listing, listings
from judge.inputs.stages import Kind, Stage
from judge.problems.store.cases import correct_answer
from judge.search.dispatcher import Dispatcher
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.search.tally import InputSequence
from judge.tasks.listed_case import Judged, judge_listed
from judge.tasks.suspects import Suspect

_SOLUTIONS_PER_TASK = 12

Task = tuple[Case, Sequence[SolutionState]]
Steps = Iterator[None]  # work that yields whenever it has to wait for a task


@dataclass
class Share:
    """What a list of cases may use. Whoever takes the steps may change it between them."""

    jobs: int | None = None  # None: all, as nothing else goes on
    deadline: float = math.inf
    reference_wait: float = math.inf  # seconds, for a reference that may be slow
    taken: int = 0  # the jobs that it has now
    is_spent: bool = False  # the deadline has cost it a case

    def has_room(self, dispatcher: Dispatcher, running: int) -> bool:
        if self.jobs is None:
            return dispatcher.busy < dispatcher.executor.jobs
        return running < self.jobs


def first_rounds(judging: Judging, kind: Kind) -> list[tuple[Listing, Iterable[Case]]]:
    """Each source of the chosen stages of this kind, with its cases."""
    problem, options = judging.problem, judging.options
    stages = (stage for stage in Stage if stage.kind is kind and options.runs(stage))
    sources = [each for stage in stages for each in listings(stage, problem, options)]
    # All are asked first, so that none can list a file that this very run has saved.
    return [(each, each.cases(problem, judging.dispatcher.call)) for each in sources]


def run_listings(judging: Judging, kind: Kind) -> None:
    """Every chosen stage of this kind."""
    finish(judging, listing_steps(judging, first_rounds(judging, kind), Share()))


def run_cases(judging: Judging, cases: Iterable[Case], deadline: float = math.inf) -> None:
    finish(judging, _case_steps(judging, cases, None, Share(deadline=deadline)))


def finish(judging: Judging, steps: Steps) -> None:
    for _ in steps:
        judging.dispatcher.advance()


def listing_steps(
    judging: Judging, rounds: list[tuple[Listing, Iterable[Case]]], share: Share
) -> Steps:
    """Each source for as many rounds as it asks."""
    while rounds and judging.hopeful() and not share.is_spent:
        source, cases = rounds.pop(0)
        sequence = judging.tally.begin_sequence((type(source), source.stage))
        yield from _case_steps(judging, cases, sequence, share)
        if further := source.observe(sequence.unanswered):
            rounds.insert(0, (further, further.cases(judging.problem, judging.dispatcher.call)))


def _case_steps(
    judging: Judging, cases: Iterable[Case], sequence: InputSequence | None, share: Share
) -> Steps:
    """Results are taken in order, so a solution's failure is on its first failing case."""
    dispatcher, triage = judging.dispatcher, judging.triage
    sequences: dict[int | None, InputSequence] = defaultdict(judging.tally.begin_sequence)
    sequences.update({None: sequence} if sequence else {})
    places: Counter[int | None] = Counter()  # how many cases of each sequence have been taken
    tasks, launched = _tasks(judging, cases), deque[_Launched]()
    latest: Case | None = None
    while True:
        # A suspect that may yet be cleared has to take part in every later case.
        while launched and (judged := launched[0].judged) and not triage.confirming:
            done = launched.popleft()
            if isinstance(judged, ProblemFailure):
                if judging.unbroken():
                    raise judged
                continue
            case, its = done.case, sequences[done.case.only_for]
            if case is not latest:  # a case for many solutions is judged in several tasks
                latest, places[case.only_for] = case, places[case.only_for] + 1
                if judging.unbroken() and places[case.only_for] > len(its.marks):
                    enter_case(judging, its, case, judged)
            _take(judging, its, places[case.only_for], case, done.group, judged, share)
        running = [each for each in launched if each.judged is None]
        if not judging.hopeful():
            for each in running:  # or they would take the cores that shrinking needs
                each.abandon(dispatcher)
            return
        is_late = time.monotonic() > share.deadline
        if is_late:  # a solution that is running may be on its way to a TLE
            for each in (each for each in running if not each.has_reached_solutions):
                each.abandon(dispatcher)
                share.is_spent = judging.tally.is_cut_short = True
        has_room = not triage.confirming and share.has_room(dispatcher, len(running))
        task = next(tasks, None) if has_room else None
        if task and is_late:
            tasks = iter(())
            share.is_spent = judging.tally.is_cut_short = True
        elif task:
            launched.append(_Launched(judging, *task, share))
        elif has_room and not launched:
            return
        elif triage.confirming or not (launched and launched[0].judged):
            if triage.confirming and latest and share.jobs is None:
                judging.progress(latest.stage, latest.shown_name())
            share.taken = len(running)
            yield


class _Launched:
    """One task, from its launch until its result is taken."""

    def __init__(
        self, judging: Judging, case: Case, group: Sequence[SolutionState], share: Share
    ) -> None:
        self.case, self.group = case, group
        self.judged: Judged | ProblemFailure | None = None
        self.has_reached_solutions = False  # it has made the input, and asked the reference
        if share.jobs is None:
            judging.progress(case.stage, case.shown_name())
        may_be_largest = case.is_largest or case.stage is Stage.WORST
        self._future = judging.dispatcher.launch(
            judge_listed,
            case,
            [each.submission for each in group],
            may_be_largest and not judging.tally.reach.has_largest,
            share.reference_wait,
            then=partial(setattr, self, "judged"),
            meanwhile=partial(setattr, self, "has_reached_solutions"),
        )

    def abandon(self, dispatcher: Dispatcher) -> None:
        dispatcher.abandon(self._future)
        self.judged = Judged(None)


def _tasks(judging: Judging, cases: Iterable[Case]) -> Iterator[Task]:
    for case in cases:
        if not (active := judging.unbroken()):
            return
        active = [each for each in active if case.only_for in (None, each.submission.index)]
        for start in range(0, len(active), _SOLUTIONS_PER_TASK):
            yield case, active[start : start + _SOLUTIONS_PER_TASK]


def enter_case(judging: Judging, sequence: InputSequence, case: Case, judged: Judged) -> None:
    tally = judging.tally
    tally.reach.add_compared(judged.reach)
    for file, answer in judged.new_answers.items():
        if judging.options.store:
            correct_answer(judging.options.store, file, answer)
    tally.dropped += judged.digest is None and not judged.answered
    if judged.digest is not None and judged.size:
        tally.reach.add_judged(judged.size, judged.is_largest)
    if tally.enter(sequence, case.stage, judged.digest):
        tally.listed.add(case.name)
        tally.printed |= judged.answered and not judged.blank
        tally.reach.most_bytes = max(tally.reach.most_bytes, judged.length)
        tally.unchecked += judged.answered and not judged.is_compared
        if not judged.answered:
            sequence.unanswered.add(case.name)
            tally.unanswered.append((case.stage, case.name))


def _take(
    judging: Judging,
    sequence: InputSequence,
    place: int,
    case: Case,
    group: Sequence[SolutionState],
    judged: Judged,
    share: Share,
) -> None:
    judging.dispatcher.note(*judged.notices)
    for state, finding in zip(group, judged.findings, strict=False):
        if state.active and state not in judging.triage.held:
            sequence.reached[state] = place
            if isinstance(finding, Suspect):
                judging.triage.investigate(state, finding, may_hold=share.jobs is not None)
            else:
                state.record(finding, is_large=case.stage.kind is Kind.BUILT)
                if case.stage.kind is Kind.BUILT:
                    judging.put_aside_if_slow(state)
