"""The arguments and options that commands share. Little is imported, so that --help is quick."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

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


def _known_stages(names: list[str] | None) -> list[str]:
    for name in names or ():
        if name not in STAGES:
            raise BadParameter(f"there is no stage {name!r}; use {', '.join(STAGES)}")
    return names or []


PROBLEM = Argument(metavar="PROBLEM", help="An id or a folder.", autocompletion=complete_problem)
ProblemName = Annotated[str, PROBLEM]
Paths = Annotated[
    list[Path] | None,
    Argument(metavar="PATH", help="Files and folders to judge. Default: every variant."),
]
Variants = Annotated[
    list[str] | None,
    Option("--variant", metavar="NAME", help="Judge this variant of the problem. Repeatable."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object; progress goes to stderr.")]
Debug = Annotated[bool, Option("--debug", help="Show the traceback of an internal error.")]
Junit = Annotated[Path | None, Option(metavar="FILE", help="Also write a JUnit XML report.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Also write the report as one page.")]
Watch = Annotated[bool, Option("--watch", help="Run again whenever a file is saved.")]
Seed = Annotated[
    int | None,
    Option(metavar="N", callback=between(0, 2**63 - 1), help="Repeat a run. Default: random."),
]
Library = Annotated[Path | None, Option(metavar="DIR", help="A checkout of testcase.ac.")]
Layout = Annotated[
    str | None, Option(metavar="TEXT", help="The input's layout, such as 'N; A[N]'.")
]
Where = Annotated[
    str | None, Option(metavar="TEXT", help="Its constraints, such as '1 <= N, A <= 100'.")
]
Generators = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A generator that takes a seed, or a strategy. Repeatable."),
]
Testlib = Annotated[Path | None, Option(metavar="PATH", help="testlib.h, or its folder.")]


@dataclass(frozen=True)
class ProblemFlags:
    """The options for each field of `problems.assemble.Flags`."""

    against: Annotated[
        Path | None, Option(metavar="FILE", help="The reference; it may be a slow brute force.")
    ] = None
    reference_time: Annotated[
        float | None,
        Option(
            metavar="SECONDS",
            callback=between(0.001, 3600),
            help="What the reference may take on each input, beyond its start-up.",
        ),
    ] = None
    format: Layout = None
    where: Where = None
    gen: Generators = None
    tests: Annotated[
        Path | None, Option(metavar="DIR", help="Inputs and answers to use as the samples.")
    ] = None
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", callback=between(0.001, 900), help="Exact, in every language."),
    ] = None
    memory_limit: Annotated[
        float | None,
        Option(metavar="MB", callback=between(1, 1 << 20), help="Exact, in every language."),
    ] = None
    compare: Annotated[
        str | None, Option(metavar="MODE", help="lines (default), tokens, exact or float.")
    ] = None
    tolerance: Annotated[
        float | None, Option(metavar="X", help="The error allowed in a number, such as 1e-6.")
    ] = None
    checker: Annotated[
        Path | None, Option(metavar="FILE", help="Judges outputs, where several are right.")
    ] = None
    validator: Annotated[
        Path | None, Option(metavar="FILE", help="Says whether an input is legal.")
    ] = None
    interactor: Annotated[
        Path | None, Option(metavar="FILE", help="Talks to the solution of an interactive problem.")
    ] = None
    protocol: Annotated[
        str | None, Option(metavar="NAME", help="testlib or kattis, for those three programs.")
    ] = None
    testlib: Testlib = None
    library: Library = None


@dataclass(frozen=True)
class RunFlags:
    """How a run is carried out."""

    seed: Seed = None
    time: Annotated[
        float | None,
        Option(
            metavar="SECONDS",
            callback=between(0, 10**7),
            help="The search budget. Default: 10, plus 1 for each further solution.",
        ),
    ] = None
    cases: Annotated[
        int | None,
        Option(metavar="N", callback=between(1), help="The search budget, in place of the clock."),
    ] = None
    stage: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            callback=_known_stages,
            help=f"Run only this stage: {', '.join(STAGES)}. Repeatable.",
        ),
    ] = None
    jobs: Annotated[
        int | None,
        Option(metavar="N", callback=between(1, 1024), help="Parallel jobs. Default: every core."),
    ] = None
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on Dask: local, or tcp://HOST:PORT.")
    ] = None
    cold: Annotated[bool, Option("--cold", help="Start a fresh process for every case.")] = False
    sanitize: Annotated[bool, Option("--sanitize", help="Build C and C++ with ASan and UBSan.")] = (
        False
    )
    json: Json = False


def chosen_seed(given: int | None) -> int:
    """A random one is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 1_000_000 if given is None else given
