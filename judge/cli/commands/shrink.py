"""judge shrink"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from judge.cli.flags import Keep, ProblemFlags, ProblemName, RunFlags
from judge.cli.judging import judge_and_report, problem_to_judge, start_jobs
from judge.cli.remembered.recall import Request, with_remembered_options
from judge.errors import UsageError


def shrink(
    problem: ProblemName,
    files: Annotated[
        list[Path], Argument(metavar="FILE INPUT", help="The solution, and an input that it fails.")
    ],
    *,
    flags: ProblemFlags,
    run: RunFlags,
    keep: Keep = False,
) -> int:
    """Shrink a failing input that you already have.

    \b
    Examples:
      judge shrink 14923 mine.py big.in
      judge shrink mine.py big.in --against brute.py \\
          --format 'N; A[N]' --where '1 <= N <= 100000; 1 <= A <= 10**9'
    """
    *solutions, file = files
    request = with_remembered_options(Request("shrink", problem, solutions, flags, run))
    with start_jobs(run) as executor:
        from judge.problems.case_files import case_bytes
        from judge.problems.problem import CaseFile
        from judge.workflows.stress import shrink as workflow

        assembled = problem_to_judge(request)
        if len(request.paths) != (assembled.name is not None) or assembled.named_folder:
            raise UsageError("name one solution and one input: judge shrink PROBLEM FILE INPUT")
        input, _ = case_bytes(CaseFile(file.name, file))
        report = judge_and_report(
            lambda problem, *rest: workflow(problem, input, str(file), *rest),
            assembled,
            request.run,
            executor,
        )
    if keep:
        from judge.cli.keeping import keep_counterexamples

        keep_counterexamples(report, assembled)
    return report.exit_code
