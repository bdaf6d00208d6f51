"""judge gen"""

from pathlib import Path
from typing import Annotated

from typer import Option

from judge.cli.flags import (
    PROBLEM,
    Against,
    DescriptionFile,
    Generators,
    Json,
    Layout,
    Library,
    ProblemFlags,
    Python,
    Seed,
    StatementFile,
    TaskName,
    Testlib,
    Validator,
    Where,
    between,
    chosen_seed,
)
from judge.cli.output import print_json, print_notice
from judge.cli.pasted_text import given_flags
from judge.cli.remembered.recall import Request, with_remembered_options
from judge.errors import UsageError
from judge.inputs.stages import STAGES, Stage
from judge.values import replace

_STAGES = [name for name, stage in STAGES.items() if stage.is_generated]


def gen(
    problem: Annotated[str | None, PROBLEM] = None,
    seed: Seed = None,
    stage: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(_STAGES)}. Default: small.")
    ] = None,
    case: Annotated[
        int | None,
        Option(metavar="N", callback=between(1), help="Which input: 7 is a report's case 7."),
    ] = None,
    index: Annotated[
        int | None, Option(metavar="K", callback=between(0), help="The same, counting from 0.")
    ] = None,
    family: Annotated[
        str | None, Option(metavar="NAME", help="One of the problem's worst cases.")
    ] = None,
    size: Annotated[
        int | None,
        Option(
            metavar="N",
            callback=between(1),
            help="That worst case's size, or about how many values.",
        ),
    ] = None,
    statement: StatementFile = None,
    task: TaskName = None,
    description: DescriptionFile = None,
    format: Layout = None,
    where: Where = None,
    gen: Generators = None,
    against: Against = None,
    validator: Validator = None,
    python: Python = None,
    testlib: Testlib = None,
    library: Library = None,
    json: Json = False,
) -> None:
    """Print one input, as a run with the same options and seed makes it.

    \b
    Examples:
      judge gen 14923 --seed 7
      judge gen 14923 --stage large --case 4
      judge gen 14923 --family snake --size 9
      judge gen mine.py --stage slowest --size 50
      judge gen --statement task.html
      judge gen --format 'N M; [M] u v' --where '2 <= N, M <= 9; 1 <= u, v <= N'
    """
    from judge.problems.assemble import assemble, for_generating
    from judge.problems.description import require_inputs
    from judge.problems.solutions import with_set_up
    from judge.report.terminal.output import emit_bytes
    from judge.workflows.gen import generate

    stage = stage or (Stage.SMALL if family is None else Stage.WORST)
    if stage not in _STAGES:
        raise UsageError(f"the stage {stage!r} generates nothing; use {', '.join(_STAGES)}")
    if family is not None and stage != Stage.WORST:
        raise UsageError("--family belongs to the stage worst")
    if case is not None and index is not None:
        raise UsageError("--case and --index both say which input: pass only one")
    index = case - 1 if case else index or 0
    is_described = statement or description or validator or (against and where is not None)
    if problem is None and format is None and not (gen or is_described):
        raise UsageError(
            "name a problem, or pass --statement, --validator, or --format and --where"
        )
    given = ProblemFlags(
        statement=statement,
        task=task,
        description=description,
        format=format,
        where=where,
        gen=gen,
        against=against,
        validator=validator,
        python=python,
        testlib=testlib,
        library=library,
    )
    file = Path(problem) if problem else None
    if (
        problem is not None
        and (again := with_remembered_options(asked := Request("gen", problem, (), given))) != asked
    ):
        problem, given = again.name if again.paths else None, again.flags
    flags = replace(given_flags(**vars(given)), solution=file)
    assembled = for_generating(assemble(problem, flags))
    described = with_set_up(assembled.problem, flags, assembled.languages)
    require_inputs(described)
    for notice in described.cautions():
        print_notice(notice)
    seed = chosen_seed(seed)
    input = generate(described, stage, seed, index, family, size, print_notice, assembled.store)
    if json:
        id = "adhoc" if problem is None else described.id
        print_json(problem=id, seed=seed, stage=stage, input=input.decode("utf-8", "replace"))
    else:
        emit_bytes(input)
