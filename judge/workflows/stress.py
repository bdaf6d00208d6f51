"""The three ways to judge solutions: hunt for counterexamples, test fixed cases, shrink one."""

import time
from collections.abc import Callable
from dataclasses import replace

from judge.errors import ProblemFailure, UsageError
from judge.inputs.cases import measure_reference
from judge.inputs.stages import STAGES
from judge.jobs.batch import Plan
from judge.jobs.single_case import FixedCase
from judge.model import Verdict
from judge.problems.problem import Problem
from judge.problems.store import saved_cases
from judge.results import Coverage, Listener, Report
from judge.running.executors.executor import Executor
from judge.search import cross_check, evidence, listed, preparation
from judge.search.hunt import Hunt
from judge.search.options import Options
from judge.search.scheduler import Search

_ONE_SIDED = 0.95  # with this share of one answer, a search says little
_ENOUGH_ANSWERS = 30


def stress(problem: Problem, options: Options, executor: Executor, listen: Listener) -> Report:
    wanted = options.stages or tuple(STAGES)
    generates = bool(set(wanted) - {"samples", "saved"})
    if generates and problem.reference is None and problem.interactor is None:
        raise UsageError(f"{problem.id} has no reference to compare with; name one with --against")
    hunt = Hunt(problem, options, executor, listen, shrinks=True)
    searches: list[Search] = []
    tiny = "tiny" in wanted and problem.format is not None
    small = "small" in wanted and bool(problem.format or problem.generators)
    if not (options.stages or small):
        hunt.warnings.append("there is no format and no generator, so only fixed cases were tried")

    def run() -> None:
        _stored_stages(hunt, wanted)
        if (tiny or small) and hunt.active():
            measuring = executor.submit(measure_reference, options.seed, options.cold)
        if problem.generators and small and hunt.active():
            from judge.inputs.own_generators import seed_warnings

            hunt.warnings += executor.submit(seed_warnings, options.seed).result()
        if (tiny or small) and hunt.active():
            start_up = measuring.result()
            hunt.evidence.searched = True
            hunt.evidence.start_up = start_up.seconds * start_up.is_costly
            searches.append(Search(hunt, Plan(options.seed, tiny, small, options.cold, start_up)))
            searches[0].run()
        if "large" in wanted and hunt.active():
            listed.run_cases(hunt, listed.large_cases(hunt))
            listed.run_cases(hunt, listed.answerable_cases(hunt))
        if "worst" in wanted and hunt.active():
            listed.run_cases(hunt, listed.worst_cases(hunt))

    full = set(wanted) == set(STAGES) and options.seconds is None and options.cases is None
    return _carry_out(hunt, run, complete=full, generates=generates, searches=searches)


def test(problem: Problem, options: Options, executor: Executor, listen: Listener) -> Report:
    hunt = Hunt(problem, options, executor, listen, shrinks=False)
    wanted = options.stages or tuple(STAGES)
    return _carry_out(hunt, lambda: _stored_stages(hunt, wanted), complete=problem.complete_tests)


def shrink(
    problem: Problem,
    input: bytes,
    name: str,
    options: Options,
    executor: Executor,
    listen: Listener,
) -> Report:
    if problem.reference is None and problem.interactor is None:
        raise UsageError(f"{problem.id} has no reference to compare with; name one with --against")
    hunt = Hunt(problem, options, executor, listen, shrinks=True)
    given = FixedCase("given", name, input, verbatim=False, given=True)

    def run() -> None:
        listed.run_cases(hunt, [given])
        hunt.settle()
        for contender in hunt.contenders:
            failure = contender.failure
            if contender.active:
                hunt.warnings.append(f"{name} does not fail, so there is nothing to shrink")
            elif failure and failure.result.verdict in (Verdict.TLE, Verdict.MLE):
                hunt.warnings.append(
                    f"{name} is not shrunk: time and memory are too noisy to steer by"
                )

    return _carry_out(hunt, run, complete=False)


def _stored_stages(hunt: Hunt, wanted: tuple[str, ...]) -> None:
    saved = saved_cases(hunt.options.store) if "saved" in wanted and hunt.options.store else []
    samples = hunt.problem.samples if "samples" in wanted else ()
    listed.run_cases(hunt, listed.stored_cases("samples", samples))
    listed.run_cases(hunt, listed.without_samples(listed.stored_cases("saved", saved), samples))


def _carry_out(
    hunt: Hunt,
    run: Callable[[], None],
    *,
    complete: bool,
    generates: bool = False,
    searches: list[Search] | None = None,
) -> Report:
    began, interrupted, crossed = time.monotonic(), False, None
    try:
        preparation.enter_solutions(hunt)
        hunt.executor.prepare(hunt.problem)
        preparation.build_all(hunt, generates)
        preparation.measure_time_limit(hunt)
        run()
        hunt.settle()
        if hunt.options.cross_check:
            crossed = cross_check.cross_check(hunt)
        else:
            cross_check.question_reference(hunt)
    except KeyboardInterrupt:
        interrupted = True
    except ProblemFailure as error:  # nobody is blamed for the input that the problem fails on
        hunt.unexplained = {c: f for c, f in hunt.unexplained.items() if f.input != error.input}
        raise
    finally:  # what has been confirmed is shown and saved, whatever ends the run
        for contender, failure in list(hunt.unexplained.items()):
            hunt.report(contender, failure)
    coverage = _coverage(hunt, searches[0] if searches else None)
    gaps = () if interrupted else _weigh(hunt, coverage, generates)
    outcomes = tuple(contender.outcome(interrupted) for contender in hunt.contenders)
    seconds, warnings = time.monotonic() - began, tuple(hunt.warnings)
    return Report(
        hunt.problem,
        hunt.options.seed,
        seconds,
        outcomes,
        coverage,
        complete,
        warnings,
        crossed,
        interrupted,
        gaps,
    )


def _coverage(hunt: Hunt, search: Search | None) -> Coverage:
    coverage = search.ledger.coverage(search.reached()) if search else Coverage()
    found = hunt.evidence
    if hunt.problem.reference is None and found.unanswered:
        names = ", ".join(name for _, name in found.unanswered[:10])
        hunt.warnings.append(f"no answer for {names}: run for crashes and limits only")
    elif found.unanswered or found.left_out:
        parts = [f"{found.left_out:,} small inputs were left out"] * bool(found.left_out)
        if found.unanswered:
            parts.append(
                f"{len(found.unanswered)} larger ones were run for crashes and limits only"
            )
        hunt.warnings.append(
            f"the reference is too slow for some inputs: {', and '.join(parts)}. "
            "--reference-time SECONDS gives it longer"
        )
    if share := _one_sided(hunt, coverage):
        answer = coverage.answers[0][0]
        hunt.warnings.append(
            f"{share} of the answers are the same ({answer!r}), so this proves little"
        )
    if _is_the_reference(hunt):
        hunt.warnings.append("this is the reference itself, so only crashes and limits could show")
    order = (*STAGES, "given")
    return replace(coverage, cases={s: found.cases[s] for s in order if found.cases[s]})


def _one_sided(hunt: Hunt, coverage: Coverage) -> str:
    if coverage.answered < _ENOUGH_ANSWERS or not hunt.active():
        return ""
    share = coverage.answers[0][1] / coverage.answered
    return f"{share:.0%}" if share >= _ONE_SIDED else ""


def _is_the_reference(hunt: Hunt) -> bool:
    reference = hunt.problem.reference
    return bool(reference) and all(
        reference and each.solution.source.text == reference.text for each in hunt.contenders
    )


def _weigh(hunt: Hunt, coverage: Coverage, generates: bool) -> tuple[str, ...]:
    """What the passes lacked. Raises if they are worth nothing and nothing has failed."""
    if not (survivors := hunt.active()):
        return ()
    found, problem = hunt.evidence, hunt.problem
    found.printed |= any(contender.printed for contender in survivors)
    evidence.require_some_case(found, problem)
    if generates and all(not c.failure or c.outcome().as_declared for c in hunt.contenders):
        evidence.require_enough(found, problem, hunt.options)
    fewest = min(contender.cases.total() for contender in survivors)
    gaps = list(evidence.gaps(found, problem, generates, fewest))
    if share := _one_sided(hunt, coverage):
        gaps.append(f"{share} of the answers were the same")
    if generates and _is_the_reference(hunt):
        gaps.append("it was compared with itself")
    return tuple(gaps)
