"""judge export"""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli.flags import PROBLEM, Json, ProblemFlags, RunFlags, Seed, between, chosen_seed
from judge.cli.judging import errors_with_doubts, start_jobs
from judge.cli.pasted_text import given_flags
from judge.cli.remembered.recall import Request, with_remembered_options
from judge.values import replace


def export(
    problem: Annotated[str | None, PROBLEM] = None,
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="Wrong solutions, as files and folders."),
    ] = None,
    *,
    to: Annotated[Path, Option(metavar="DIR", help="A new or empty folder.")],
    count: Annotated[
        int,
        Option(metavar="N", callback=between(1, 1000), help="The most tests, samples included."),
    ] = 20,
    layout: Annotated[
        str, Option("--as", metavar="plain|kattis", help="Numbered files, or a problem package.")
    ] = "plain",
    flags: ProblemFlags,
    seed: Seed = None,
    time: Annotated[
        float | None,
        Option(metavar="SECONDS", callback=between(0, 10**7), help="The most for each search."),
    ] = None,
    cases: Annotated[
        int | None,
        Option(metavar="N", callback=between(1, math.inf), help="Small inputs to choose from."),
    ] = None,
    jobs: Annotated[
        int | None,
        Option(metavar="N", callback=between(1, 1024), help="Parallel jobs. Default: every core."),
    ] = None,
    json: Json = False,
) -> int:
    """Write a small test set, with answers, that breaks wrong solutions.

    It holds the samples, the fewest inputs that break the solutions that you name, the largest
    and slowest inputs, and those that break small mistakes planted in the reference.

    \b
    Examples:
      judge export --statement task.html --against right.cpp --to tests
      judge export wrong/ --statement task.html --against right.cpp --to tests --count 30
      judge export 14923 --to maze --as kattis
    """
    with start_jobs(RunFlags(jobs=jobs)) as executor:
        from judge.options import Options
        from judge.report.messages.export_words import doubts_text
        from judge.report.terminal.export import ExportScreen
        from judge.workflows.export import workflow
        from judge.workflows.export.assembling import assemble_for_export, right_names
        from judge.workflows.export.results import Order

        if problem is not None:
            request = with_remembered_options(Request("export", problem, paths or (), flags))
            problem, paths, flags = request.name, [*request.paths], request.flags
        given = replace(given_flags(**vars(flags)), solution=Path(problem) if problem else None)
        assembled = assemble_for_export(problem, paths or (), given)
        order = Order(to, count, layout, right_names(assembled))
        options = Options(chosen_seed(seed), seconds=time, cases=cases)
        with ExportScreen(json) as screen, errors_with_doubts(assembled):
            screen.header(assembled.problem, assembled.is_redescribed)
            test_set = workflow.export(
                assembled.problem, order, options, executor, screen.listen, doubts_text
            )
            screen.summary(test_set, to)
    if json:
        from judge.report.exports.json_report import emit
        from judge.report.exports.test_set_report import test_set_object

        emit(test_set_object(test_set, to))
    return test_set.exit_code
