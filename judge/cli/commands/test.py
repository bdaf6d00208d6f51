"""judge test"""

from pathlib import Path
from typing import Annotated

from typer import Option

from judge.cli.flags import Junit, Keep, Paths, ProblemFlags, ProblemName, RunFlags, Variants, Watch
from judge.cli.judging import judge_and_report, problem_to_judge, start_jobs
from judge.cli.remembered.recall import Request, as_last_time, with_remembered_options
from judge.errors import UsageError
from judge.inputs.stages import STAGES, Stage
from judge.problems.workspace import STORE, answer_beside
from judge.values import replace


def test(
    problem: ProblemName,
    paths: Paths = None,
    *,
    case: Annotated[Path | None, Option(metavar="FILE", help="Judge only this input.")] = None,
    stderr: Annotated[bool, Option("--stderr", help="Show the stderr of passes too.")] = False,
    flags: ProblemFlags,
    run: RunFlags,
    variant: Variants = None,
    junit: Junit = None,
    keep: Keep = False,
    watch: Watch = False,
) -> int:
    """Run the samples, and the inputs that failed before.

    A file that is named alone gets the options that it had last time, or the tests beside it.

    \b
    Examples:
      judge test mine.py
      judge test 14923 mine.py --case maze.in
      judge test mine.py --tests cases/
      judge test mine.py --statement task.html
    """
    if searched := [name for name in run.stage or () if STAGES[name].is_generated]:
        raise UsageError(f"the stage {min(searched)} is a search: use `judge stress`")
    asked = Request("test", problem, paths or (), flags, run)
    # A case that has its answer needs nothing else, and a replay line is complete.
    is_complete = case and (STORE in case.absolute().parts or answer_beside(case))
    kept: dict[Path, int] = {}

    def once() -> int:
        with start_jobs(run, () if watch else (problem, *(paths or ()))) as executor:
            from judge.problems.assemble import with_only_case
            from judge.workflows.stress import test as workflow

            request = (
                asked
                if is_complete
                else with_remembered_options(asked, may_use_tests_beside=not case)
            )
            assembled, how = problem_to_judge(request, variant, case is not None), request.run
            if case is not None:
                assembled = with_only_case(assembled, case)
                how = replace(how, stage=[Stage.SAMPLES])
            is_alone = len(assembled.problem.solutions) == 1 and not assembled.named_folder
            report = judge_and_report(
                workflow,
                assembled,
                how,
                executor,
                junit=junit,
                every_case=is_alone,
                shows_stderr=stderr,
            )
        if keep:
            from judge.cli.keeping import keep_counterexamples

            kept.update(keep_counterexamples(report, assembled))
        return report.exit_code

    if not watch:
        return once()
    from judge.cli.watch import rerun_on_save

    watched = asked if is_complete else as_last_time(asked)
    return rerun_on_save(once, watched, written=(junit,), also=(case,), kept=kept)
