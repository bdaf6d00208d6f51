"""Giving a problem the description that its validator yields, which is derived once."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge import describe
from judge.checkers.checktestdata import ScriptValidator
from judge.checkers.protocols import TOOL_LIMITS
from judge.checkers.stand_in import build_stand_in, serve, with_stand_in
from judge.checkers.tools import build_helper, uses_testlib, validate
from judge.describe.validator.result import LONGEST_EXAMPLE, Derived
from judge.errors import JudgeError, ProblemFailure
from judge.format.parse import parse_format
from judge.notices import Notice
from judge.problems.case_files import small_samples
from judge.problems.knowledge import Origin
from judge.problems.own_statement import or_from_statement, with_own_statement
from judge.problems.problem import Problem
from judge.programs.build import CompileError
from judge.programs.caching import cache as builds
from judge.programs.runner import Runner
from judge.values import replace

if TYPE_CHECKING:
    from judge.describe.validator.protocol import Oracle

_VERSION = 2  # of what is cached
_SECONDS = 8
_GENERATED, _GENERATED_TO_INFER = 16, 48  # inputs
# Any other obstacle may be due to a busy machine or a missing compiler, and is not cached.
_NO_LAYOUT = Notice("no layout to widen")
_LASTING = (None, _NO_LAYOUT, Notice("validator sets no limit"), Notice("validator lacks a rule"))


def described(problem: Problem) -> Problem:
    """The problem with its validator's or its own statement's description, if it awaits one."""
    if not problem.awaits_description:
        return with_own_statement(problem)
    return with_derived(problem, or_from_statement(problem, derivation(problem)))


def with_derived(problem: Problem, derived: Derived) -> Problem:
    format = parse_format(derived.format, derived.where) if derived.format else None
    # Lint warnings apply only to hand-written formats.
    format = format and replace(format, remarks=())
    # It describes one group of tests, and another group may allow other inputs.
    is_narrowed = not derived.is_complete or any(each.other_args for each in problem.validators)
    said = replace(problem.provenance, origin=Origin.DERIVED, is_narrowed=is_narrowed)
    return replace(problem, derived=derived, format=format, provenance=said)


def derivation_notices(problem: Problem) -> list[Notice]:
    """The line that says where the inputs come from, or why none do."""
    if problem.derived is None or problem.describer is None:
        return []
    name, why = problem.describer.source.name, problem.derived.obstacle
    if why is not None:
        return [Notice("validator gives nothing", name=name, why=why)]
    if problem.derived.statement:
        return [Notice("inputs from statement", name=problem.derived.statement)]
    if problem.generators and not problem.derived.is_traced:
        return [Notice("inputs past generator", name=name)]
    if not (problem.derived.is_traced or problem.format):
        return [Notice("inputs stretched", name=name)]
    return [Notice("inputs from validator", name=name, has_format=problem.format is not None)]


def derivation(problem: Problem) -> Derived:
    """Whatever goes wrong with the validator is told in the result, and never raised."""
    assert problem.describer is not None
    sources = [each.source for each in problem.validators]
    sources = [with_stand_in(each) if uses_testlib(each) else each for each in sources]
    samples = [each.decode("latin-1") for each in small_samples(problem)]
    key = builds.cache_key(
        _VERSION,
        _own_code(),
        [(each.text, each.companions) for each in (*sources, *problem.generators)],
        [(each.protocol, each.args) for each in problem.validators],
        [samples, problem.is_imported],
    )
    if known := builds.find(key):
        return _restored(known.facts["derived"])
    found = _derive(problem, samples)
    if found.obstacle in _LASTING:
        fields = asdict(found) | {"obstacle": _LASTING.index(found.obstacle)}
        builds.store(key, {}, {"derived": json.dumps(fields)})
    return found


def _restored(text: str) -> Derived:
    fields = json.loads(text)
    fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    return Derived(**fields | {"obstacle": _LASTING[fields["obstacle"]]})


def open_oracle(problem: Problem, runner: Runner, seconds: float = float("inf")) -> "Oracle | str":
    """The validator as built with the stand-in, or else the compiler's first complaint."""
    from judge.describe.validator.protocol import Oracle

    assert problem.describer is not None
    if isinstance(program := build_stand_in(problem.describer.source), CompileError):
        lines = program.message.splitlines() or [""]
        return next((line for line in lines if "error" in line), lines[0]).split("error: ")[-1]
    return Oracle(partial(serve, runner, program, args=problem.describer.args), seconds)


def _derive(problem: Problem, samples: list[str]) -> Derived:
    from judge.describe.validator.source import Hints

    assert problem.describer is not None
    source = problem.describer.source
    if isinstance(problem.describer, ScriptValidator):
        translated = _translate(problem, problem.describer.script, samples)
        if translated.obstacle is None or not problem.generators:
            return translated
    if not uses_testlib(source):
        return _widen(problem, samples)
    # A read with no range may mean that the user leaves that value to the generator.
    if problem.generators and not problem.is_imported and Hints(source.text).has_open_read:
        widened = _widen(problem, samples)
        if widened.obstacle != _NO_LAYOUT:
            return widened
    return _trace(problem, samples)


def _trace(problem: Problem, samples: list[str]) -> Derived:
    from judge.describe.validator.derive import derive

    assert problem.describer is not None
    with Runner() as runner:
        if isinstance(oracle := open_oracle(problem, runner, _SECONDS), str):
            return Derived(obstacle=Notice("stand-in lacks", error=oracle[:120]))
        inputs = _generated(problem, runner, _GENERATED)
        generated = cache(lambda: oracle.untimed(lambda: [*inputs]))
        found = derive(oracle, problem.describer.source.text, samples, generated)
    return replace(found, is_traced=found.obstacle is None)


def _translate(problem: Problem, script: str, samples: list[str]) -> Derived:
    from judge.describe.checktestdata.derive import derive

    with Runner() as runner:
        return derive(script, partial(_accepts, problem, runner), samples, _SECONDS)


def _widen(problem: Problem, samples: list[str]) -> Derived:
    from judge.describe.examples.widening import widen

    with Runner() as runner:
        generated = [*_generated(problem, runner, _GENERATED_TO_INFER)]
        source = "\n".join(each.source.text for each in problem.validators)
        return widen(partial(_accepts, problem, runner), source, generated, samples, _SECONDS)


def _accepts(problem: Problem, runner: Runner, text: str) -> bool | None:
    """Whether the validators accept an input. None if one of them fails."""
    input = text.encode("latin-1", "replace")
    try:
        return all(validate(v, runner, input, _SECONDS) is None for v in problem.validators)
    except ProblemFailure as error:
        return False if "AssertionError" in str(error) else None


def _generated(problem: Problem, runner: Runner, count: int) -> Iterator[str]:
    """The generators' short inputs, without the blanks that many leave at line ends."""
    generators, limits = list(problem.generators), replace(TOOL_LIMITS, seconds=2)
    spent = 0.0
    for seed in range(1, count + 1):
        if not generators or spent > _SECONDS / 2:
            return
        generator = generators[seed % len(generators)]
        with suppress(JudgeError):  # the search reports a generator that is broken
            program, began = build_helper(generator), time.monotonic()
            run = runner.run(program, b"", limits, args=(str(seed * 7919),))
            spent += time.monotonic() - began
            if run.stopped or not run.stdout:
                generators.remove(generator)
            elif len(run.stdout) <= LONGEST_EXAMPLE:
                lines = run.stdout.removesuffix(b"\n").split(b"\n")
                yield b"".join(line.rstrip() + b"\n" for line in lines).decode("latin-1")


@cache
def _own_code() -> list[bytes]:
    """The deriving code, so that a changed judge does not reuse cached results."""
    root = Path(describe.__file__).parent
    patterns = (
        "*.py",
        "validator/**/*.py",
        "examples/*.py",
        "checktestdata/*.*",
        "../format/dotted/outline.py",
    )
    return [path.read_bytes() for each in patterns for path in sorted(root.glob(each))]
