"""judge test"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from judge.cli.flags import Junit, Paths, ProblemFlags, ProblemName, RunFlags, Variants, Watch
from judge.cli.judging import judge_and_report, problem_to_judge, start_jobs
from judge.errors import UsageError
from judge.inputs.stages import STAGES, Stage


def test(
    problem: ProblemName,
    paths: Paths = None,
    *,
    variant: Variants = None,
    case: Annotated[Path | None, Option(metavar="FILE", help="Judge only this input.")] = None,
    run: RunFlags,
    flags: ProblemFlags,
    junit: Junit = None,
    watch: Watch = False,
) -> int:
    """Run the samples and the saved counterexamples.

    With --tests or --statement, a solution takes the place of PROBLEM.

    \b
    Examples:
      judge test 14923 mine.py
      judge test 14923 mine.py --case maze.in
      judge test mine.py --tests cases/
      judge test mine.py --statement task.html
      judge test kattis-package/
    """
    if searched := [name for name in run.stage or () if STAGES[name].is_generated]:
        raise UsageError(f"the stage {min(searched)} is a search: use `judge stress`")

    def once() -> int:
        with start_jobs(run) as executor:
            from judge.problems.assemble import with_only_case
            from judge.workflows.stress import test as workflow

            assembled = problem_to_judge(problem, paths, flags, variant, has_case=case is not None)
            how = run
            if case is not None:
                assembled, how = (
                    with_only_case(assembled, case),
                    replace(run, stage=[Stage.SAMPLES]),
                )
            return judge_and_report(workflow, assembled, how, executor, junit=junit).exit_code

    if not watch:
        return once()
    from judge.cli.watch import rerun_on_save

    files = [*(paths or ()), *([case] if case else [])]
    return rerun_on_save(once, problem, files, flags, run.json, written=(junit,))
