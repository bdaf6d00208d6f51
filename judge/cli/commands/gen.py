"""judge gen"""

from typing import Annotated

from typer import Argument, Option

from judge.cli.flags import (
    Generators,
    Json,
    Layout,
    Library,
    ProblemFlags,
    Seed,
    Testlib,
    Where,
    between,
    chosen_seed,
    complete_problem,
)
from judge.errors import UsageError
from judge.inputs.stages import STAGES

_STAGES = [name for name, stage in STAGES.items() if stage.is_generated]


def gen(
    problem: Annotated[
        str | None,
        Argument(metavar="PROBLEM", help="An id or a folder.", autocompletion=complete_problem),
    ] = None,
    seed: Seed = None,
    stage: Annotated[
        str | None, Option(metavar="NAME", help="tiny, small (default), large or worst.")
    ] = None,
    index: Annotated[
        int, Option(metavar="K", callback=between(0), help="Which of the stage's inputs.")
    ] = 0,
    family: Annotated[str | None, Option(metavar="NAME", help="A worst-case family.")] = None,
    size: Annotated[
        int | None,
        Option(
            metavar="N", callback=between(1), help="The family's size, or about how many values."
        ),
    ] = None,
    format: Layout = None,
    where: Where = None,
    gen: Generators = None,
    testlib: Testlib = None,
    library: Library = None,
    json: Json = False,
) -> None:
    """Print one input.

    \b
    Examples:
      judge gen 14923 --seed 7
      judge gen 14923 --stage large --index 3
      judge gen 14923 --family snake --size 9
      judge gen --format 'N M; [M] u v' --where '2 <= N, M <= 9; 1 <= u, v <= N'
    """
    from judge.cli.resolve import apply_flags
    from judge.problems.find import load, locate
    from judge.problems.loaders.own_folders import DEFAULT_LIMITS
    from judge.problems.problem import Problem
    from judge.problems.workspace import find_workspace
    from judge.programs.languages import load_languages
    from judge.report.exports.json_report import emit
    from judge.report.messages.sentences import word
    from judge.report.terminal.output import emit_bytes, note
    from judge.workflows.gen import generate

    stage = stage or ("small" if family is None else "worst")
    if stage not in _STAGES:
        raise UsageError(f"the stage {stage!r} generates nothing; use {', '.join(_STAGES)}")
    if family is not None and stage != "worst":
        raise UsageError("--family belongs to the stage worst")
    if problem is None and format is None and not gen:
        raise UsageError("name a problem, or pass --format and --where")
    workspace = find_workspace()
    languages = load_languages(workspace)
    base = Problem("adhoc", DEFAULT_LIMITS)
    if problem is not None:
        base = load(locate(problem, workspace, library), languages, testlib)
    flags = ProblemFlags(format=format, where=where, gen=gen, testlib=testlib)
    seed = chosen_seed(seed)
    described = apply_flags(base, flags, languages)
    for remark in described.remarks:
        note(word(remark))
    input = generate(described, stage, seed, index, family, size)
    if json:
        text = input.decode("utf-8", "replace")
        emit({"schema": 1, "problem": base.id, "seed": seed, "stage": stage, "input": text})
    else:
        emit_bytes(input)
