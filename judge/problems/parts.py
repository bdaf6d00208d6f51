"""The parts that flags and problem.toml both name, and the one function that adds them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judge.checkers.compare import parse_comparison
from judge.checkers.kinds import Checker, JsonComparison, Tool
from judge.checkers.tools import Role, read_helper, read_tool
from judge.errors import UsageError
from judge.format.errors import FormatError
from judge.format.generating.generate import check_satisfiable
from judge.format.generating.single_valued import single_valued_variables
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.notices import Notice
from judge.problems.problem import Needs, Problem
from judge.programs.languages import Languages
from judge.values import replace


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Each part is named as its flag is. None leaves that part of the problem as it was."""

    format: str | None = None
    where: str | None = None
    gen: Sequence[Path] | None = None
    compare: str | None = None
    tolerance: float | None = None
    checker: Path | None = None
    validator: Path | None = None
    interactor: Path | None = None
    protocol: str | None = None
    testlib: Path | None = None


class ErrorSource:
    """Lets an error point at where the user wrote a part. This base class is for flags."""

    def spelling(self, key: str) -> str:
        return f"--{key}"

    @contextmanager
    def annotate(self, key: str) -> Iterator[None]:
        """Add this key's place to any error that is raised inside."""
        try:
            yield
        except FormatError as error:  # its message starts with "format" or "where"
            raise UsageError(f"--{error}") from None


def with_parts(
    problem: Problem, parts: Parts, languages: Languages, error_source: ErrorSource
) -> Problem:
    def tool(role: Role, path: Path | None) -> Tool | None:
        if path is None:
            return None
        with error_source.annotate(role):
            return read_tool(path, role, languages, protocol=parts.protocol, testlib=parts.testlib)

    if format := _format(parts, error_source):
        problem = replace(problem, format=format)
    if parts.gen:
        with error_source.annotate("generators"):
            generators = (read_helper(path, languages, testlib=parts.testlib) for path in parts.gen)
            problem = replace(problem, generators=tuple(generators))
    keeps_mode = problem.is_compared_in_part or isinstance(problem.checker, JsonComparison)
    if parts.compare is None and parts.tolerance is not None and keeps_mode:
        parts = replace(parts, compare=problem.compare)  # a tolerance leaves the rest free
    if checker := _checker(tool("checker", parts.checker), parts, error_source):
        samples = tuple(replace(case, checker=None) for case in problem.samples)
        problem = replace(problem, checker=checker, compare=parts.compare or "", samples=samples)
    # Whoever names a comparison of whole outputs says that one output is right.
    if parts.compare is not None and not problem.is_compared_in_part:
        problem = replace(problem, needs=Needs(no_format=problem.needs.no_format))
    if validator := tool("validator", parts.validator):
        problem = replace(problem, validators=(validator,))
    return replace(problem, interactor=tool("interactor", parts.interactor) or problem.interactor)


def read_format(format: str, where: str) -> Format:
    """Parse a format, and make sure that some input meets it and that its values can vary."""
    parsed = parse_format(format, where)
    check_satisfiable(parsed)
    stuck = single_valued_variables(parsed)
    said = [Notice("only one value", name=name, value=value) for name, value in stuck.items()]
    return replace(parsed, remarks=(*parsed.remarks, *said), stuck=stuck)


def _format(parts: Parts, error_source: ErrorSource) -> Format | None:
    with error_source.annotate("format" if parts.where is None else "where"):
        if parts.format is not None:
            return read_format(parts.format, parts.where or "")
        if parts.where is not None:
            where, format = error_source.spelling("where"), error_source.spelling("format")
            raise UsageError(f"{where} needs a {format}, which names the values that it bounds")
    return None


def _checker(tool: Tool | None, parts: Parts, error_source: ErrorSource) -> Checker | None:
    if parts.compare is None and parts.tolerance is None:
        return tool
    key = "tolerance" if parts.compare is None else "compare"
    with error_source.annotate(key):
        if tool:
            spelling = error_source.spelling(key)
            raise UsageError(f"{spelling} has no effect, as {tool.source.name} judges outputs")
        return parse_comparison(parts.compare or "", parts.tolerance)
