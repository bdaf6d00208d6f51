"""What stress, test, shrink and add share: run a workflow, then present its report."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from judge.cli.flags import RunFlags
from judge.errors import UsageError

if TYPE_CHECKING:
    from judge.cli.resolve import Resolved
    from judge.problems.problem import Problem
    from judge.results import Listener, Report
    from judge.running.executors.executor import Executor
    from judge.search.options import Options

Workflow = Callable[["Problem", "Options", "Executor", "Listener"], "Report"]


def start_jobs(run: RunFlags) -> "Executor":
    """Call this before anything slow is imported, so that the jobs start meanwhile."""
    from judge.running.executors.executor import open_executor

    return open_executor(run.jobs, run.cluster)


def judge_and_report(
    workflow: Workflow,
    resolved: "Resolved",
    run: RunFlags,
    executor: "Executor",
    *,
    junit: Path | None = None,
    html: Path | None = None,
    more_json: dict[str, object] | None = None,
) -> "Report":
    from judge.cli.replay import Replay
    from judge.report.terminal.screen import Screen

    for path in filter(None, (junit, html)):
        check_report_file(path)
    options = resolved.options(run)
    replay = Replay(resolved, options)
    with Screen(replay, quiet=run.json) as screen:
        screen.header(resolved.problem, options.seed)
        report = workflow(resolved.problem, options, executor, screen.listen)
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


def check_report_file(path: Path) -> None:
    """Refuse a place that cannot take a report before the run, and not after it."""
    from judge.problems.workspace import find_workspace
    from judge.programs.languages import language_for, load_languages

    if os.path.isdir(path):
        raise UsageError(f"{path} is a folder: name a file for the report")
    # `--html mine.py`, by someone who took the option for a switch
    if language_for(path, load_languages(find_workspace())):
        raise UsageError(f"{path} is the name of a source file: choose another for the report")
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        raise UsageError(f"cannot write {path}: {folder} is not a writable folder")
