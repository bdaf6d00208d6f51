"""judge add"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from judge.cli.flags import ProblemFlags, ProblemName, RunFlags
from judge.cli.judging import judge_and_report, run_options, start_jobs
from judge.cli.output import print_notice
from judge.cli.pasted_text import given_flags
from judge.notices import Notice
from judge.values import replace

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled


def add(
    problem: ProblemName,
    file: Annotated[Path, Argument(metavar="FILE", help="The solution.")],
    *,
    force: Annotated[bool, Option("--force", help="Replace a solution of the same name.")] = False,
    run: RunFlags,
    flags: ProblemFlags,
) -> int:
    """Copy a solution into solutions/ID/, and search for an input that breaks it.

    The copy is kept even if it fails. If it passes, it is timed against the other solutions.

    \b
    Examples:
      judge add 14923 mine.cpp
      judge add 14923 mine.cpp --force
    """
    with start_jobs(run) as executor:
        from judge.problems.adding import add_solution
        from judge.problems.assemble import assemble, with_solutions
        from judge.report.terminal.output import say
        from judge.workflows.stress import stress

        copy = add_solution(assemble(problem, given_flags(**vars(flags))), file, force)
        if not run.json:
            say(f"Added {copy}")
        with_copy = assemble(problem, given_flags(**vars(flags)))
        only_copy = with_solutions(with_copy, [copy])
        report = judge_and_report(stress, only_copy, run, executor, more_json={"added": str(copy)})
    if report.exit_code and report.outcomes[0].failure and not run.json:
        is_copy = copy.resolve() != file.resolve()
        how = "delete that copy" if is_copy else "move it out of that folder"
        verdict = report.outcomes[0].verdict
        print_notice(Notice("kept though it fails", copy=str(copy), how=how, verdict=verdict))
    passed = all(each.failure is None and not each.skipped for each in report.outcomes)
    if report.exit_code == 0 and passed and not run.json:
        _show_standing(with_solutions(with_copy), report.outcomes[0].solution.name, run)
    return report.exit_code


def _show_standing(assembled: "Assembled", name: str, run: RunFlags) -> None:
    from judge.cli.replay import Replay
    from judge.report.terminal.bench import show_standing
    from judge.report.terminal.screen import Screen
    from judge.workflows.bench import standing

    replay = Replay(assembled, run_options(assembled, run))
    # Timings from different machines cannot be compared.
    with start_jobs(replace(run, cluster=None)) as executor, Screen(replay) as screen:
        found = standing(assembled.problem, name, executor, screen.listen)
    show_standing(found)
