"""A test set as a Kattis problem package, in the legacy format, which DOMjudge imports too."""

import math
import re
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path, PurePosixPath

from judge.checkers.checktestdata import ScriptValidator
from judge.checkers.kinds import Comparison, Tool
from judge.checkers.tools import TrimmedChecker
from judge.errors import UsageError
from judge.model import ABOUT_OUTPUT, Verdict
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.programs.sources import MIRROR, Source, built_name
from judge.values import replace
from judge.workflows.export.folder import Files
from judge.workflows.export.results import JudgedSolution, Purpose, TestSet

_ADAPTERS = Path(__file__).with_name("adapters")
_IMPORTS_JUDGE = re.compile(r"(?m)^\s*(?:from|import)\s+judge\b")


def as_kattis_judges(problem: Problem) -> Problem:
    """With the comparison that the package will have, which takes any blanks for one."""
    checker = problem.checker
    if problem.signature:
        raise _refusal("a package's submissions are whole programs, and these are functions")
    if problem.files:
        raise _refusal("a package's submissions use stdin and stdout, and these use files")
    if problem.is_compared_in_part:
        raise _refusal("several outputs are right, so a package needs a checker (--checker FILE)")
    if isinstance(checker, Tool):
        if _tool_files(checker, is_checker=True) is None:
            raise _refusal(
                f"{checker.source.name} cannot run in a package. Its checker can be a Kattis one, "
                "a testlib one in C++, or a Python check() that does not import judge"
            )
        return problem
    if checker.mode == "json":
        raise _refusal("a package cannot compare outputs as JSON")
    same = Comparison(
        "float" if checker.mode == "float" else "tokens",
        checker.absolute,
        checker.relative,
        checker.ignore_case,
        same_spacing=checker.mode == "exact" or checker.same_spacing,
    )
    return replace(problem, checker=same)


def package_files(test_set: TestSet) -> Files:
    problem, files = test_set.problem, Files()
    assert problem.reference is not None
    for test in test_set.tests:
        is_public = test.purpose is Purpose.SAMPLE and test is not test_set.tests[-1]
        stem = f"data/{'sample' if is_public else 'secret'}/{test.name}"
        files |= {f"{stem}.in": test.input, f"{stem}.ans": _ended(test.answer, problem)}
    submissions = [("accepted", problem.reference)]
    submissions += [(_folder(each), each.solution.source) for each in test_set.solutions]
    for folder, source in (each for each in submissions if each[0]):
        _add(files, f"submissions/{folder}", source.name, _program_files(source))
    for validator in problem.validators:
        if its := _tool_files(validator, is_checker=False):
            _add(files, "input_validators", validator.source.name, its)
    if isinstance(problem.checker, Tool):
        its = _tool_files(problem.checker, is_checker=True) or {}
        _add(files, "output_validators", problem.checker.source.name, its)
    limit = f"{problem.limits.seconds:g}\n".encode()
    return files | {"problem.yaml": _settings(problem), ".timelimit": limit}


def package_warnings(test_set: TestSet, folder: Path) -> Iterator[Notice]:
    """What is left to do before a judge takes the package."""
    validators = test_set.problem.validators
    left_out = [each for each in validators if _tool_files(each, is_checker=False) is None]
    for each in left_out:
        yield Notice("export: validator left out", name=each.source.name)
    yield Notice("export: package lacks", has_validator=len(left_out) < len(validators))
    if not re.fullmatch("[a-z0-9]+", name := folder.resolve().name):
        yield Notice("export: package name", name=name)


def _refusal(why: str) -> UsageError:
    return UsageError(f"{why}.\nWithout --as kattis, the tests are written as numbered files")


def _ended(answer: bytes, problem: Problem) -> bytes:
    """The format wants a newline at the end of a file. It is added where it cannot matter."""
    is_free = isinstance(problem.checker, Comparison) and not problem.checker.same_spacing
    return answer.removesuffix(b"\n") + b"\n" if answer and is_free else answer


def _folder(judged: JudgedSolution) -> str:
    """By its verdict on the first test that it fails. A wrong one that passes has no place."""
    if not judged.failures:
        return "accepted" if judged.is_right else ""
    verdict = next(iter(judged.failures.values())).verdict
    if verdict in ABOUT_OUTPUT:
        return "wrong_answer"
    return "time_limit_exceeded" if verdict is Verdict.TLE else "run_time_error"


def _add(files: Files, folder: str, name: str, program: Files) -> None:
    """A program of one file is that file, unless its name matters, and any other is a folder."""
    suffix = PurePosixPath(next(iter(program))).suffix
    is_file = len(program) == 1 and suffix not in (".java", ".kt")
    stem = re.sub(r"[^A-Za-z0-9]+", "_", PurePosixPath(name).stem).strip("_") or "program"
    taken = {"/".join(path.lower().split("/")[: folder.count("/") + 2]) for path in files}
    marks = chain([""], (f"_{k}" for k in count(2)))
    paths = (f"{folder}/{stem}{mark}{suffix * is_file}" for mark in marks)
    path = next(each for each in paths if each.lower() not in taken)
    files.update({path if is_file else f"{path}/{inner}": data for inner, data in program.items()})


def _program_files(source: Source) -> Files:
    """The main file comes first."""
    name = built_name(source)
    if source.language.family not in ("java", "kotlin"):
        name = "main" + PurePosixPath(name).suffix
    beside = {path: data for path, data in source.companions if not path.startswith(MIRROR)}
    return {name: source.text.encode()} | {path: beside[path] for path in beside if path != name}


def _tool_files(tool: Tool, is_checker: bool) -> Files | None:
    """A checker or a validator that speaks the Kattis protocol. None if it cannot be made to."""
    source = tool.source
    if isinstance(tool, ScriptValidator):
        return {"main.ctd": tool.script.encode()}
    needs_args = tool.other_args or (tool.args and not (is_checker and tool.protocol == "kattis"))
    if needs_args or isinstance(tool, TrimmedChecker):
        return None
    files = _program_files(source)
    if tool.protocol == "testlib" and source.language.key == "cpp":
        adapter = (_ADAPTERS / "testlib_adapter.cpp").read_bytes()
        role = b"true" if is_checker else b"false"
        return files | {"testlib_adapter.cpp": adapter.replace(b"IS_CHECKER", role)}
    if tool.protocol == "python" and not _IMPORTS_JUDGE.search(source.text):
        adapter = (_ADAPTERS / "function_adapter.py").read_bytes()
        return files | {"main.py": adapter, "function.py": source.text.encode()}
    return files if tool.protocol == "kattis" else None


def _settings(problem: Problem) -> bytes:
    import yaml

    checker, limits = problem.checker, problem.limits
    flags = checker.args if isinstance(checker, Tool) else [*_comparison_flags(checker)]
    has_title = problem.reference and problem.title != f"against {problem.reference.name}"
    keys = {
        "name": problem.title if has_title else "",
        "validation": "custom" if isinstance(checker, Tool) else "default",
        "validator_flags": " ".join(flags),
        "limits": {"memory": math.ceil(limits.memory_mb), "output": math.ceil(limits.output_mb)},
    }
    given = {key: value for key, value in keys.items() if value}
    return yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=math.inf).encode()


def _comparison_flags(comparison: Comparison) -> Iterator[str]:
    if not comparison.ignore_case:
        yield "case_sensitive"
    if comparison.same_spacing:
        yield "space_change_sensitive"
    if comparison.absolute is not None:
        yield f"float_absolute_tolerance {comparison.absolute!r}"
    if comparison.relative is not None:
        yield f"float_relative_tolerance {comparison.relative!r}"
