"""The three ways to judge solutions: hunt for counterexamples, test fixed cases, shrink one."""

import time
from collections.abc import Callable
from dataclasses import replace

from judge.errors import ProblemFailure, UsageError
from judge.model import Verdict
from judge.problems.problem import Problem
from judge.workflows import matrix, prepare, stages
from judge.workflows.batch import Plan
from judge.workflows.executor import Executor
from judge.workflows.fixed import FixedCase
from judge.workflows.hunt import Hunt
from judge.workflows.options import Options
from judge.workflows.reference import FEW_VALUES
from judge.workflows.results import STAGES, Coverage, Listener, Report
from judge.workflows.saved import saved_cases
from judge.workflows.search import Search

_ONE_SIDED = 0.95  # with this share of one answer, a search says little
_ENOUGH_ANSWERS = 30


def stress(problem: Problem, options: Options, executor: Executor, listen: Listener) -> Report:
    wanted = options.stages or STAGES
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
        if problem.generators and small and hunt.active():
            from judge.workflows.own_generators import seed_warnings

            hunt.warnings += executor.submit(seed_warnings, options.seed).result()
        if tiny or small:
            searches.append(Search(hunt, Plan(options.seed, tiny, small, options.cold)))
            searches[0].run()
        if "large" in wanted and hunt.active():
            stages.run_cases(hunt, stages.large_cases(hunt))
        if "worst" in wanted and hunt.active():
            stages.run_cases(hunt, stages.worst_cases(hunt))

    full = set(wanted) == set(STAGES) and options.seconds is None and options.cases is None
    return _carry_out(hunt, run, complete=full, generates=generates, searches=searches)


def test(problem: Problem, options: Options, executor: Executor, listen: Listener) -> Report:
    hunt = Hunt(problem, options, executor, listen, shrinks=False)
    wanted = options.stages or STAGES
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
    given = FixedCase("given", name, input)

    def run() -> None:
        stages.run_cases(hunt, [given])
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
    saved = saved_cases(hunt.options.store) if "saved" in wanted else []
    samples = hunt.problem.samples if "samples" in wanted else ()
    stages.run_cases(hunt, stages.stored_cases("samples", samples))
    stages.run_cases(hunt, stages.stored_cases("saved", saved))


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
        prepare.enter_solutions(hunt)
        hunt.executor.prepare(hunt.problem)
        prepare.build_all(hunt, generates)
        prepare.measure_time_limit(hunt)
        run()
        hunt.settle()
        if hunt.options.cross_check:
            crossed = matrix.cross_check(hunt)
        else:
            matrix.question_reference(hunt)
    except KeyboardInterrupt:
        interrupted = True
    except ProblemFailure as error:  # nobody is blamed for the input that the problem fails on
        hunt.unexplained = {c: f for c, f in hunt.unexplained.items() if f.input != error.input}
        raise
    finally:  # what has been confirmed is shown and saved, whatever ends the run
        for contender, failure in list(hunt.unexplained.items()):
            hunt.report(contender, failure)
    coverage = _coverage(hunt, searches[0] if searches else None)
    if not interrupted:
        _require_evidence(hunt, searches[0] if searches else None)
    outcomes = tuple(contender.outcome() for contender in hunt.contenders)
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
    )


def _coverage(hunt: Hunt, search: Search | None) -> Coverage:
    coverage = search.ledger.coverage(search.reached()) if search else Coverage()
    sizes = [values for _, _, values in hunt.unanswered]
    too_slow = search.ledger.too_slow if search else []
    if hunt.problem.reference is None and hunt.unanswered:
        names = ", ".join(name for _, name, _ in hunt.unanswered[:10])
        hunt.warnings.append(f"no answer for {names}: run for crashes and limits only")
    elif sizes or too_slow:
        parts = [f"{too_slow[1]:,} small inputs were left out"] if too_slow else []
        parts += [f"{len(sizes)} larger ones were run for crashes and limits only"] if sizes else []
        fewest = min(sizes + too_slow[:1])
        where = f"from about {fewest:,} values" if fewest > FEW_VALUES else "for some inputs"
        hunt.warnings.append(f"the reference is too slow {where}: {', and '.join(parts)}")
    if coverage.answered >= _ENOUGH_ANSWERS and hunt.active():
        answer, count = coverage.answers[0]
        if count >= _ONE_SIDED * coverage.answered:
            share = f"{count / coverage.answered:.0%}"
            hunt.warnings.append(
                f"{share} of the answers are the same ({answer!r}), so this proves little"
            )
    reference = hunt.problem.reference
    if reference and all(c.solution.source.text == reference.text for c in hunt.contenders):
        hunt.warnings.append("this is the reference itself, so only crashes and limits could show")
    order = (*STAGES, "given")
    return replace(
        coverage, cases={stage: hunt.cases[stage] for stage in order if hunt.cases[stage]}
    )


def _require_evidence(hunt: Hunt, search: Search | None) -> None:
    """Zero compared cases is an error, never a pass."""
    if hunt.cases.total() > len(hunt.unanswered) or not hunt.active():
        return
    if hunt.problem.reference is not None and (
        hunt.unanswered or (search and search.ledger.too_slow)
    ):
        raise ProblemFailure(
            f"the reference {hunt.problem.reference.name} answered no input in time"
        )
    if hunt.unanswered:
        raise UsageError(
            f"no case has an answer: {', '.join(name for _, name, _ in hunt.unanswered)}"
        )
    raise UsageError(f"{hunt.problem.id} has no case to judge in these stages")
