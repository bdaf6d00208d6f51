"""What stress, test, shrink and add share: run a workflow, then present its report."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from judge.cli.flags import RunFlags, chosen_seed
from judge.cli.pasted_text import given_flags
from judge.cli.remembered.recall import Request, remember_request
from judge.errors import ProblemFailure
from judge.values import replace

if TYPE_CHECKING:
    from judge.options import Options
    from judge.problems.assemble import Assembled
    from judge.problems.flags import Flags
    from judge.results import Report
    from judge.running.executors.base import Executor


@contextmanager
def start_jobs(run: RunFlags, files: Sequence[str | Path] = ()) -> Iterator["Executor"]:
    """Call this before anything slow is imported, so that the jobs start meanwhile.

    So does the compiler, if one of `files` is a solution that has been edited.
    """
    from judge.cli.early_build import building_early
    from judge.running.executors.executor import open_executor

    is_plain = not (run.cluster or run.sanitize)
    with building_early(files if is_plain else ()), open_executor(run.jobs, run.cluster) as jobs:
        yield jobs


def problem_to_judge(
    request: Request, variants: Sequence[str] | None = None, has_case: bool = False
) -> "Assembled":
    """Assemble the problem, and remember the request unless it is about one case."""
    from judge.cli.tests_beside import with_tests_beside
    from judge.problems.assemble import assemble, assemble_with_solutions

    def assembled(flags: "Flags") -> "Assembled":
        return assemble_with_solutions(
            request.name, request.paths, flags, variants or (), has_case=has_case
        )

    given = replace(given_flags(**vars(request.flags)), solution=Path(request.name))
    recall = request.recall
    if has_case:
        return assembled(given)
    file = recall.file if recall else Path(request.name)
    is_test = request.command == "test"
    may_have_samples = given.tests or given.is_described or not os.path.isfile(request.name)
    plain = assembled(given) if may_have_samples or not is_test else None
    # A call that is spelt out with samples of its own runs just those, and so does its repeat.
    has_own = bool(plain and plain.problem.samples and not recall and (is_test or given.tests))
    flags = given
    if is_test and not has_own:
        passed_over = recall.snapshot.passed_over if recall else ()
        flags = with_tests_beside(file, given, plain.problem if plain else None, passed_over)
    found = plain if plain and flags == given else assembled(flags)
    remember_request(request, plain or assemble(found.name, given), passes_over_tests=has_own)
    return found


def run_options(assembled: "Assembled", run: RunFlags) -> "Options":
    from judge.options import Options

    return Options(
        seed=chosen_seed(run.seed),
        store=assembled.store,
        stages=tuple(dict.fromkeys(run.stage or ())),
        seconds=run.time,
        cases=run.cases,
        cold=run.cold,
        sanitize=run.sanitize,
        causes=True,
        why=run.why,
        cross_check=assembled.named_folder,
    )


def judge_and_report(
    workflow: Callable[..., "Report"],
    assembled: "Assembled",
    run: RunFlags,
    executor: "Executor",
    *,
    junit: Path | None = None,
    html: Path | None = None,
    more_json: dict[str, object] | None = None,
    every_case: bool = False,
    shows_stderr: bool = False,
) -> "Report":
    """`workflow` takes the problem, the options, the executor and a listener."""
    from judge.cli.early_build import remember_build
    from judge.cli.replay import Replay
    from judge.cli.report_files import check_report_files
    from judge.report.terminal.screen import Screen

    check_report_files((junit, html), assembled.languages)
    options = replace(run_options(assembled, run), every_case=every_case)
    replay = Replay(assembled, options)
    for solution in assembled.problem.solutions[:1]:
        if solution.source.language.compile:
            remember_build(solution.source)
    waits = every_case or assembled.named_folder  # for a smaller input, which another may find
    with Screen(replay, run.json, waits, shows_stderr, mentions_why=not run.why) as screen:
        screen.header(assembled.problem, options.seed, assembled.is_redescribed, options.sanitize)
        with errors_with_doubts(assembled):
            report = workflow(assembled.problem, options, executor, screen.listen)
        screen.summary(report)
    if junit:
        from judge.report.exports.junit import write_junit

        write_junit(report, replay, junit)
    if html:
        from judge.report.html.pages import write_stress_page

        write_stress_page(report, replay, html)
    if run.json:
        from judge.report.exports.json_report import emit, report_object

        emit({**report_object(report, replay), **(more_json or {})})
    return report


@contextmanager
def errors_with_doubts(assembled: "Assembled") -> Iterator[None]:
    """A reference may fail because the input breaks a condition that was left unread."""
    from judge.problems.case_files import is_sample
    from judge.report.messages.failure_words import with_doubts

    try:
        yield
    except ProblemFailure as error:
        problem, input = assembled.problem, error.input
        if problem.knowledge.is_sound or not input or is_sample(problem, input):
            raise
        raise ProblemFailure(with_doubts(str(error), problem.doubts), input) from None
