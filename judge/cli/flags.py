"""The arguments and options that commands share. Little is imported, so that --help is quick."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from judge.inputs.stages import STAGES


def complete_problem(incomplete: str) -> list[str]:
    from judge.problems.workspace import find_workspace, problem_ids

    return [id for id in problem_ids(find_workspace()) if id.startswith(incomplete)]


def between(least: float, most: float = math.inf) -> Callable[[float | None], float | None]:
    """A check of a number's range that also refuses nan and inf."""

    def check(value: float | None) -> float | None:
        if value is not None and not (least <= value <= most and value != math.inf):
            wanted = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise BadParameter(f"it must be {wanted}, not {value}")
        return value

    return check


def option(metavar: str, help: str, bounds: tuple[float, float] | None = None) -> Any:
    """A field of a group of options (see option_groups.py). It is None unless it is given."""
    declared = Option(metavar=metavar, help=help, callback=between(*bounds) if bounds else None)
    return field(default=None, metadata={"option": declared})


def _known_stages(names: list[str] | None) -> list[str]:
    for name in names or ():
        if name not in STAGES:
            raise BadParameter(f"there is no stage {name!r}; use {', '.join(STAGES)}")
    return names or []


def _lasting(program: str | None) -> str | None:
    """An absolute path, as the option is remembered and may be used from another folder."""
    return os.path.abspath(program) if program and os.path.exists(program) else program


PROBLEM = Argument(
    metavar="PROBLEM",
    help="Your solution's file; or a problem's id or folder.",
    autocompletion=complete_problem,
)
ProblemName = Annotated[str, PROBLEM]
Paths = Annotated[
    list[Path] | None,
    Argument(metavar="PATH", help="Solutions, or folders of them. Default: all of the problem's."),
]
Variants = Annotated[
    list[str] | None,
    Option(
        "--variant", metavar="NAME", help="Judge only this solution of the problem. Repeatable."
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Junit = Annotated[Path | None, Option(metavar="FILE", help="Also write a JUnit XML report.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Also write the report as one page.")]
Keep = Annotated[
    bool, Option("--keep", help="Add the counterexample to the tests beside the file.")
]
Watch = Annotated[bool, Option("--watch", help="Run again whenever a file is saved.")]
Seed = Annotated[
    int | None,
    Option(metavar="N", callback=between(0, 2**63 - 1), help="The random seed, to repeat a run."),
]
Library = Annotated[
    Path | None, Option(metavar="DIR", help="A clone of testcase.ac's BOJ problems.")
]
Layout = Annotated[
    str | None, Option(metavar="TEXT", help="The input's layout, such as 'N; A[N]'.")
]
Where = Annotated[
    str | None,
    Option(
        metavar="TEXT",
        help="The input's constraints, such as '1 <= N <= 100'. They also correct a statement's.",
    ),
]
StatementFile = Annotated[
    Path | None,
    Option(
        metavar="PATH",
        help="The problem's statement: a saved page, a PDF or text; or - to paste it.",
    ),
]
TaskName = Annotated[
    str | None, Option(metavar="LETTER", help="Which task, if the statement has a whole contest.")
]
DescriptionFile = Annotated[
    Path | None,
    Option(metavar="FILE", help="A file from `judge format`, in place of the statement."),
]
Generators = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A program that prints an input, given a seed. Repeatable."),
]
Against = Annotated[
    Path | None, Option(metavar="FILE", help="The reference: a correct solution, however slow.")
]
Validator = Annotated[
    Path | None, Option(metavar="FILE", help="A program that says whether an input is legal.")
]
Testlib = Annotated[Path | None, Option(metavar="PATH", help="testlib.h, or its folder.")]
Sanitize = Annotated[
    bool, Option("--sanitize", help="Catch undefined behaviour in C and C++, with ASan and UBSan.")
]
Defines = Annotated[
    list[str] | None,
    Option(
        "--define",
        "-D",
        metavar="NAME[=VALUE]",
        help="Define a macro in C and C++, or a property in Java. Repeatable.",
    ),
]
Includes = Annotated[
    list[Path] | None,
    Option("--include", "-I", metavar="DIR", help="Look here for headers and modules. Repeatable."),
]
Python = Annotated[
    str | None,
    Option(
        metavar="PATH",
        callback=_lasting,
        help="The Python to run solutions on. Default: the active one.",
    ),
]
SiteName = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Follow this site's rules, such as boj, atcoder or codeforces; or none.",
    ),
]
FunctionName = Annotated[
    str | None, Option(metavar="NAME", help="Which function to call, if a file has several.")
]
_STAGE_HELP = f"Run only this part of the search: {', '.join(STAGES)}. Repeatable."
Stages = Annotated[
    list[str] | None, Option(metavar="NAME", callback=_known_stages, help=_STAGE_HELP)
]


@dataclass(frozen=True)
class ProblemFlags:
    """The options for each field of `problems.flags.Flags`."""

    against: Against = None
    reference_time: float | None = option(
        "SECONDS", "How long the reference may take on each input.", (0.001, 3600)
    )
    statement: StatementFile = None
    task: TaskName = None
    description: DescriptionFile = None
    format: Layout = None
    where: Where = None
    gen: Generators = None
    tests: Path | None = option(
        "DIR", "A folder of inputs and answers, CPH's .prob or cargo-compete's .yml."
    )
    time_limit: float | None = option(
        "SECONDS", "The time limit, with no extra for slow languages.", (0.001, 900)
    )
    memory_limit: float | None = option(
        "MB", "The memory limit, with no extra for any language.", (1, 1 << 20)
    )
    compare: str | None = option(
        "MODE", "How to compare outputs: lines, tokens, exact, ignore-case, float, any-order, ..."
    )
    tolerance: float | None = option("X", "The error allowed in a number, such as 1e-6.")
    checker: Path | None = option("FILE", "A program that judges outputs, where several are right.")
    validator: Validator = None
    interactor: Path | None = option("FILE", "A program that talks to an interactive solution.")
    protocol: str | None = option("NAME", "How checkers give a verdict: testlib, kattis or cph.")
    testlib: Testlib = None
    library: Library = None
    site: SiteName = None
    function: FunctionName = None
    define: Defines = None
    include: Includes = None
    python: Python = None


@dataclass(frozen=True)
class RunFlags:
    """How a run is carried out."""

    seed: Seed = None
    time: float | None = option(
        "SECONDS", "How long to search, builds aside. Default: about 15.", (0, 10**7)
    )
    cases: int | None = option(
        "N", "How many small inputs to try, in place of --time.", (1, math.inf)
    )
    stage: Stages = None
    jobs: int | None = option("N", "Parallel jobs. Default: every core.", (1, 1024))
    cluster: str | None = option("ADDRESS", "Run on Dask: local, or tcp://HOST:PORT.")
    cold: Annotated[
        bool, Option("--cold", help="Start a new process for every input, which is slower.")
    ] = False
    sanitize: Sanitize = False
    why: Annotated[bool, Option("--why", help="Look for the line at fault.")] = False
    json: Json = False


# The run's options that are remembered. The seed is left out, so that each run searches anew.
OF_THE_SEARCH = ("time", "cases", "stage", "cold", "sanitize")
# The options that describe the user's own machine and habits, and so hold for any problem.
SET_UP = ("define", "include", "python", "site", "library", "testlib")


def chosen_seed(given: int | None) -> int:
    """The given seed, or a random one that is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 1_000_000 if given is None else given
