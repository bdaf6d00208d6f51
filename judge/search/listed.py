"""The stages that always finish: their cases, and judging them in order on all jobs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from judge.errors import ProblemFailure
from judge.format.generating.extremes import FULL_SIZE, large_styles
from judge.inputs import cases
from judge.jobs.single_case import FixedCase, Judged, judge_fixed
from judge.jobs.suspects import Entry, Suspect
from judge.model import digest
from judge.problems import store
from judge.problems.case_files import case_bytes
from judge.problems.problem import CaseFile
from judge.problems.readings import readings
from judge.running.job import Job
from judge.search.hunt import Contender, Hunt

_SOLUTIONS_PER_TASK = 12


def stored_cases(stage: str, stored: Iterable[CaseFile]) -> Iterator[FixedCase]:
    for case in stored:
        yield FixedCase(
            stage,
            case.name,
            *case_bytes(case),
            case.checker,
            case.input,
            case.verbatim,
            case.given,
            case.borrowed,
            case.unproven,
            next(stored_cases(stage, [case.original])) if case.original else None,
        )


def without_samples(
    stored: Iterable[FixedCase], samples: Iterable[CaseFile]
) -> Iterator[FixedCase]:
    """A sample speaks for its saved copy, whose answer may be out of date."""
    copies = None
    for case in stored:
        if copies is None:
            typed = (case_bytes(sample)[0] for sample in samples if not sample.verbatim)
            copies = {digest(way.input) for input in typed for way in readings(input, None, False)}
        if isinstance(case.input, bytes) and digest(case.input) not in copies:
            yield case


def large_cases(hunt: Hunt) -> Iterator[FixedCase]:
    format = hunt.problem.format
    for k, (name, style) in enumerate(large_styles(format) if format else ()):
        make = partial(cases.styled_input, style=style, seed=f"{hunt.options.seed} {k}")
        yield FixedCase("large", name, make)


def answerable_cases(hunt: Hunt) -> Iterator[FixedCase]:
    """The largest inputs again, with only the variables that make the reference slow held down."""
    format = hunt.problem.format
    unanswered = {name for _, name in hunt.evidence.unanswered}
    for name, style in large_styles(format) if format else ():
        if name in unanswered and style.size == FULL_SIZE:
            seed = f"{hunt.options.seed} {name}"
            make = partial(cases.answerable_input, name=name, style=style, seed=seed)
            yield FixedCase("large", f"{name}, as far as the reference goes", make)


def worst_cases(hunt: Hunt) -> Iterator[FixedCase]:
    if hunt.problem.families is not None:
        yield from hunt.executor.submit(_family_cases).result()
    for source, answer in hunt.problem.fixed_generators:
        make = partial(cases.fixed_generator_input, source=source)
        yield FixedCase("worst", source.name, make, answer.read_bytes() if answer else None)


def _family_cases(job: Job) -> list[FixedCase]:
    _, size = cases.family_range(job)
    return [
        FixedCase(
            "worst",
            f"{name}, {cases.size_label(job, size)}",
            partial(cases.family_input, name=name, size=size),
        )
        for name in cases.family_names(job)
    ]


def run_cases(hunt: Hunt, fixed: Iterable[FixedCase]) -> None:
    """Results are taken in order, so a solution's failure is on its first failing case."""
    tasks = _tasks(hunt, fixed)
    arrived: dict[int, tuple[FixedCase, Sequence[Contender], Judged | ProblemFailure]] = {}
    launched = taken = 0
    new_case: tuple[FixedCase | None, bool] = (None, False)

    def arrive(
        number: int, case: FixedCase, group: Sequence[Contender], judged: Judged | ProblemFailure
    ) -> None:
        arrived[number] = (case, group, judged)

    while True:
        # A suspect that may yet be cleared has to take part in every later case.
        while taken in arrived and not hunt.confirming:
            case, group, judged = arrived.pop(taken)
            taken += 1
            if isinstance(judged, ProblemFailure):
                if hunt.active():
                    raise judged
                continue
            if case is not new_case[0]:
                new_case = (case, _count(hunt, case, judged))
            _take(hunt, case, group, judged, new_case[1])
        has_room = not hunt.confirming and hunt.busy < hunt.executor.jobs
        if has_room and (task := next(tasks, None)) is not None:
            case, group = task
            hunt.progress(case.stage, case.name)
            entries = [contender.entry for contender in group]
            hunt.launch(_judge_in_turn, case, entries, then=partial(arrive, launched, *task))
            launched += 1
            continue
        if (has_room and taken == launched) or not (hunt.confirming or hunt.active()):
            return
        hunt.advance()


def _judge_in_turn(job: Job, case: FixedCase, entries: Sequence[Entry]) -> Judged | ProblemFailure:
    """A failure of the problem waits for its turn too, or else --jobs would decide the ending."""
    try:
        return judge_fixed(job, case, entries)
    except ProblemFailure as error:
        return error


def _tasks(hunt: Hunt, fixed: Iterable[FixedCase]) -> Iterator[tuple[FixedCase, list[Contender]]]:
    for case in fixed:
        if not (active := hunt.active()):
            return
        for start in range(0, len(active), _SOLUTIONS_PER_TASK):
            yield case, active[start : start + _SOLUTIONS_PER_TASK]


def _count(hunt: Hunt, case: FixedCase, judged: Judged) -> bool:
    evidence = hunt.evidence
    evidence.extend_reach(judged.reach)
    for file, answer in judged.new_answers.items():
        store.correct_answer(file, answer)
    if judged.digest is None or not hunt.active() or not hunt.seen.add(judged.digest):
        return False
    evidence.cases[case.stage] += 1
    evidence.printed |= judged.answered and not judged.blank
    evidence.largest_bytes = max(evidence.largest_bytes, judged.size)
    if not judged.answered:
        evidence.unanswered.append((case.stage, case.name))
    return True


def _take(
    hunt: Hunt, case: FixedCase, group: Sequence[Contender], judged: Judged, new: bool
) -> None:
    hunt.note(judged.notes)
    for contender, verdict in zip(group, judged.verdicts, strict=False):
        if contender.active:
            contender.cases[case.stage] += new
            if isinstance(verdict, Suspect):
                hunt.pursue(contender, verdict)
            else:
                contender.record(verdict)
