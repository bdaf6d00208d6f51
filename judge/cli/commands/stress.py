"""judge stress"""

from pathlib import Path
from typing import TYPE_CHECKING

from judge.cli.flags import (
    Html,
    Junit,
    Keep,
    Paths,
    ProblemFlags,
    ProblemName,
    RunFlags,
    Variants,
    Watch,
)
from judge.cli.judging import judge_and_report, problem_to_judge, start_jobs
from judge.cli.remembered.recall import Request, as_last_time, with_remembered_options
from judge.errors import UsageError

if TYPE_CHECKING:
    from judge.problems.problem import Problem


def stress(
    problem: ProblemName,
    paths: Paths = None,
    *,
    flags: ProblemFlags,
    run: RunFlags,
    variant: Variants = None,
    junit: Junit = None,
    html: Html = None,
    keep: Keep = False,
    watch: Watch = False,
) -> int:
    """Search for a small input that breaks a solution.

    Name your file, its statement, and a correct solution to compare it with. Without that one,
    it looks for crashes, overflows and broken limits. Next time the file's name is enough.

    \b
    Examples:
      judge stress mine.py --statement task.html --against brute.py
      judge stress mine.py --format 'N; A[N]' --where '1 <= N, A <= 100'
      judge stress mine.py
      judge stress 14923 mine.cpp    (a bundled problem: see `judge list`)
    """
    asked = Request("stress", problem, paths or (), flags, run)
    kept: dict[Path, int] = {}

    def once() -> int:
        with start_jobs(run, () if watch else (problem, *(paths or ()))) as executor:
            from judge.problems.assemble import for_generating
            from judge.workflows.stress import stress as workflow

            request = with_remembered_options(asked)
            assembled, given = for_generating(problem_to_judge(request, variant)), request.flags
            if assembled.name is None and not (given.gen or given.tests or assembled.description):
                _require_layout(assembled.problem)
            report = judge_and_report(
                workflow, assembled, request.run, executor, junit=junit, html=html
            )
        if keep:
            from judge.cli.keeping import keep_counterexamples

            kept.update(keep_counterexamples(report, assembled))
        return report.exit_code

    if not watch:
        return once()
    from judge.cli.watch import rerun_on_save

    return rerun_on_save(once, as_last_time(asked), written=(junit, html), kept=kept)


def _require_layout(problem: "Problem") -> None:
    if problem.format or problem.describer:
        return
    if problem.signature:
        raise UsageError(
            f"nothing says which arguments {problem.signature} may get: pass --statement, "
            "or --where with their bounds, such as '1 <= nums.length <= 100; 0 <= nums[i] <= 9'"
        )
    raise UsageError(
        "there is nothing to make inputs from: pass --statement PAGE, or --format or --gen, "
        "or a --validator that uses testlib. With tests beside the file, --where is enough"
    )
