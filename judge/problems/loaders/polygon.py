"""Problem packages of Codeforces Polygon, which problem.xml describes.

The arguments of validators and checkers are those that registerValidation and registerTestlibCmd
read in MikeMirzayanov/testlib.
"""

import os
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from judge.checkers.kinds import Checker, Comparison, Tool
from judge.checkers.tools import read_helper, read_validator
from judge.errors import UsageError
from judge.lexing import scan
from judge.model import MEGABYTE, Limits, Verdict
from judge.notices import Notice
from judge.problems.loaders.testcase_ac import ANY_FAILURE
from judge.problems.problem import PASSES, CaseFile, Problem, Solution
from judge.programs.file_io.task_files import PLAIN_NAME, TaskFiles
from judge.programs.languages import Languages, language_for, missing_toolchain
from judge.programs.sources import Source
from judge.storage import read_bytes
from judge.values import replace

# A solution with another tag, such as do-not-run or time-limit-exceeded-or-accepted, is left out.
_EXPECTED = {
    "main": PASSES,
    "accepted": PASSES,
    "rejected": ANY_FAILURE,
    "wrong-answer": frozenset({Verdict.WA, Verdict.PE}),
    "presentation-error": frozenset({Verdict.PE}),
    "time-limit-exceeded": frozenset({Verdict.TLE}),
    "memory-limit-exceeded": frozenset({Verdict.MLE}),
    "time-limit-exceeded-or-memory-limit-exceeded": frozenset({Verdict.TLE, Verdict.MLE}),
}
# By the start of a source's type. Any other type is left to the file's extension.
_LANGUAGES = {
    "python.2": "python2",
    "python.pypy2": "python2",
    "python.pypy3": "pypy",
    "cpp.": "cpp",
    "c.": "c",
}
_MOST_TESTS = 10_000


def load(path: Path, languages: Languages, testlib: Path | None) -> Problem:
    file = path / "problem.xml"
    data = read_bytes(file, 4 * MEGABYTE, "a settings file")
    # Entities and default attributes can blow a small file up. The NULs are those of UTF-16.
    if re.search(rb"<!(?:ENTITY|ATTLIST)\s", data.replace(b"\0", b"")):
        raise UsageError(f"{file} declares entities or attributes, which a package never does")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UsageError(f"{file} is not valid XML: {error}") from None
    if (tests := root.find("judging/testset[@name='tests']")) is None:
        raise UsageError(f"{file} has no test set named tests")
    for judging in root.findall("judging"):
        if judging.get("run-count", "1") != "1":
            raise UsageError(f"{file}: judge does not support a run-count above 1")

    def sources(role: str) -> list[Path]:
        return [
            _inside(path, each.get("path", "")) for each in root.findall(f"assets/{role}/source")
        ]

    def tool(role: str) -> Tool | None:
        found = (read_helper(each, languages, testlib=testlib) for each in sources(role))
        return next((Tool(each, "testlib") for each in found), None)

    notes: list[Notice] = []
    files = TaskFiles(_file_name(root, "input-file", file), _file_name(root, "output-file", file))
    solutions = _solutions(path, root, files, languages, notes)
    right = _references(solutions, languages)
    validators = [
        read_validator(each, languages, testlib) for each in sources("validators/validator")
    ]
    groups = [each.get("group", "") for each in tests.findall("tests/test")] or [""]
    program = tool("checker")
    checkers = [_checker(program, group) for group in groups]
    names = {each.get("language"): each.get("value", "") for each in root.findall("names/name")}
    samples, total = _cases(path, tests, checkers), _number(tests, "test-count", file)
    if len(samples) < total:
        notes.append(Notice("tests not generated", missing=total - len(samples), total=total))
    return Problem(
        id=Path(os.path.abspath(path)).name,
        title=names.get("english") or next(iter(names.values()), ""),
        limits=Limits(
            _number(tests, "time-limit", file) / 1000, _number(tests, "memory-limit", file) / 2**20
        ),
        files=files,
        exact_time=True,
        exact_memory=True,
        reference=next(iter(right), None),
        other_references=tuple(right),
        is_imported=True,
        samples=samples,
        checker=checkers[-1],
        validators=_validators(validators, groups),
        interactor=tool("interactor"),
        solutions=solutions,
        notes=tuple(notes),
    )


def _file_name(root: Element, key: str, file: Path) -> str:
    """Empty for the standard stream, which a package may also call stdin or stdout."""
    name = next((each.get(key, "") for each in root.findall("judging")), "")
    if name and not re.match(PLAIN_NAME, name):
        raise UsageError(f"{file}: {key} must be a name with no folder, not {name!r}")
    return "" if name in ("stdin", "stdout") else name


def _arguments(group: str) -> tuple[str, ...]:
    return ("--testset", "tests", *(["--group", group] if group else []))


def _code(source: Source) -> str:
    return scan(source.text, source.language.family).uncommented


def _checker(program: Tool | None, group: str) -> Checker:
    """The checker for a group.

    Only one that asks is told the group: an older testlib.h takes any argument for a file.
    """
    if program and re.search(r"\bchecker\s*\.\s*(?:group|testset)\b", _code(program.source)):
        return replace(program, args=_arguments(group))
    return program or Comparison("tokens")


def _validators(sources: list[Source], groups: list[str]) -> tuple[Tool, ...]:
    """The last group comes first, as it is usually the one with no further constraints."""
    last, *others = map(_arguments, dict.fromkeys(reversed(groups)))
    asking = [each for each in sources if re.search(r"(?i)group|testset|argv\s*\[", _code(each))]
    # Two validators could each accept an input for a different group, though no group allows it.
    other_args = tuple(others) if len(asking) == 1 else ()
    return tuple(
        Tool(each, "testlib", last, other_args) if each in asking else Tool(each, "testlib")
        for each in sources
    )


def _references(solutions: tuple[Solution, ...], languages: Languages) -> list[Source]:
    right = [each.source for each in solutions if each.expected == PASSES]
    runnable = [each for each in right if not missing_toolchain(each.language)]
    # CPython gives the same answers as PyPy, though not in the same time.
    return runnable or [
        replace(each, language=languages["python"]) for each in right if each.language.key == "pypy"
    ]


def _inside(package: Path, name: str) -> Path:
    if not name or Path(name).anchor or ".." in Path(name).parts:
        raise UsageError(f"{package / 'problem.xml'}: {name!r} is no file within the package")
    return package / name


def _number(tests: Element, key: str, file: Path) -> int:
    text = tests.findtext(key, "").strip()
    if not re.fullmatch("[0-9]{1,15}", text) or (not int(text) and key != "test-count"):
        raise UsageError(f"{file}: {key} must be a positive whole number, not {text!r}")
    return int(text)


def _cases(package: Path, tests: Element, checkers: list[Checker]) -> tuple[CaseFile, ...]:
    """A standard package holds only the tests that were typed, and no answers."""

    def file(key: str, number: int) -> Path | None:
        pattern = tests.findtext(key, "").strip()
        if not re.fullmatch(r"[^%]*%(?:0\d)?d[^%]*", pattern):
            raise UsageError(f"{package / 'problem.xml'}: {key} must be like tests/%02d")
        return found if (found := _inside(package, pattern % number)).is_file() else None

    count = min(_number(tests, "test-count", package / "problem.xml"), _MOST_TESTS)
    inputs = ((number, file("input-path-pattern", number)) for number in range(1, count + 1))
    own = {number: each for number, each in enumerate(checkers, 1) if each != checkers[-1]}
    # Not verbatim: a package that is built for Windows has its line ends.
    return tuple(
        CaseFile(i.name, i, file("answer-path-pattern", n), own.get(n)) for n, i in inputs if i
    )


def _solutions(
    package: Path, root: Element, files: TaskFiles, languages: Languages, notes: list[Notice]
) -> tuple[Solution, ...]:
    """The package's solutions, the main one first."""
    found = []
    tagged = root.findall("assets/solutions/solution")
    for solution in sorted(tagged, key=lambda each: each.get("tag") != "main"):
        for source in solution.findall("source"):
            file, tag = _inside(package, source.get("path", "")), solution.get("tag", "")
            if tag not in _EXPECTED:
                notes.append(Notice("left out because", name=file.name, why=f"its tag is {tag}"))
            elif program := _read_solution(file, source.get("type", ""), languages):
                found.append(Solution(replace(program, task_files=files), _EXPECTED[tag]))
            else:
                notes.append(Notice("language not configured", name=file.name))
    return tuple(found)


def _read_solution(file: Path, kind: str, languages: Languages) -> Source | None:
    """`kind` is its type in problem.xml, such as cpp.g++17 or python.pypy3-64."""
    key = next((key for start, key in _LANGUAGES.items() if kind.startswith(start)), None)
    if (language := languages.get(key) if key else language_for(file, languages)) is None:
        return None
    source = read_helper(file, languages, language=language.key if key else None)
    # A build falls back on C++17 by itself, but that has claimed names such as `data` and `byte`.
    if older := re.fullmatch(r"cpp\..*\+\+(11|14)", kind):
        return replace(source, language=replace(language, level=(f"-std=gnu++{older[1]}",)))
    return source
