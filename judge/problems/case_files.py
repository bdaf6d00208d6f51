"""Folders of inputs and answers, as other tools and people lay them out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from judge.errors import UsageError
from judge.model import MAX_INPUT_BYTES
from judge.problems.problem import CaseFile, Problem
from judge.problems.readings import readings
from judge.storage import decode, read_bytes
from judge.values import replace

_INPUT_WORDS = ("in", "input")
# By preference: beside an `.ans` or `expected` file, an `.out` is some program's output.
_ANSWER_WORDS = ("ans", "answer", "expected_output", "expected", "out", "output")
_WORD = "|".join((*_INPUT_WORDS, *_ANSWER_WORDS))
_FILE_NAMES = (
    re.compile(rf"(?P<before>.+)\.(?P<word>{_WORD})(?P<after>\.?\d+[a-z]?|)(?:\.txt)?"),
    re.compile(rf"(?P<before>|.+?[-_ \d])(?P<word>{_WORD})(?P<after>|[-_ .\d].*)\.txt"),
    re.compile(rf"(?P<before>)(?P<word>{_WORD})(?P<after>[-_ .]?\d*)"),
)
_FOLDER_NAME = re.compile(rf"({_WORD})s?")
_FEW_SAMPLES, _SMALL_BYTES = 12, 20_000


def read_cases(folder: Path) -> tuple[CaseFile, ...]:
    """Every input under the folder in natural order, each with its answer if it has one."""
    return cases_among(folder, files_under(folder))


def cases_among(
    folder: Path, files: Iterable[Path], forgives_strays: bool = False
) -> tuple[CaseFile, ...]:
    inputs: dict[str, Path] = {}
    answers: dict[str, dict[str, Path]] = {}
    for path in files:
        if (role := _classify(path.relative_to(folder))) is None:
            continue
        key, word = role
        if word in _INPUT_WORDS:
            other = inputs.setdefault(key, path)
        else:
            other = answers.setdefault(key, {}).setdefault(word, path)
        if other != path:
            raise UsageError(f"{other} and {path} belong to the same case: rename one")
    for key, found in answers.items():
        orphan = next(iter(found.values()))
        if key not in inputs and not forgives_strays and orphan.name != "a.out":  # the compiler's
            raise UsageError(f"{orphan} is an answer without an input")
    cases = []
    for key, path in inputs.items():
        found = answers.get(key, {})
        answers_here = (found[word] for word in _ANSWER_WORDS if word in found)
        answer = next((each for each in answers_here if not _is_a_program(each)), None)
        name = re.sub(r"(?i)(\.in)?(\.txt)?$", "", path.relative_to(folder).as_posix())
        cases.append(CaseFile(name, path, answer))
    return tuple(sorted(cases, key=lambda case: natural_order(case.name)))


def written_cases(pairs: Iterable[tuple[str, str | None]]) -> tuple[CaseFile, ...]:
    """The samples that stand in a statement or a settings file, numbered as they are there."""
    return tuple(CaseFile(f"sample {k}", None, written=pair) for k, pair in enumerate(pairs, 1))


def case_bytes(case: CaseFile) -> tuple[bytes, bytes | None]:
    """The input and the answer: unless verbatim, as UTF-8 with a plain newline after each line."""

    def read(file: Path | str) -> bytes:
        data = (
            file.encode()
            if isinstance(file, str)
            else read_bytes(file, MAX_INPUT_BYTES, "a test file")
        )
        return data if case.verbatim else tidy(data)

    input, answer = case.written or (case.input or "", case.answer)
    return read(input), None if answer is None else read(answer)


def spellings(case: CaseFile) -> list[bytes]:
    """A case's input as it is written, and as it may be tidied when it is judged."""
    input, _ = case_bytes(replace(case, answer=None))
    return [input] if case.verbatim else [way.input for way in readings(input, None, False)]


def small_samples(problem: Problem) -> list[bytes]:
    """The inputs of the first few samples that are quick to read."""
    small = (c for c in problem.samples if not c.input or c.input.stat().st_size <= _SMALL_BYTES)
    return [case_bytes(case)[0] for case in islice(small, _FEW_SAMPLES)]


def is_sample(problem: Problem, input: bytes) -> bool:
    return any(input in spellings(case) for case in problem.samples if not case.given)


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def entries(folder: Path) -> list[Path]:
    """What a folder holds by name, without hidden files and what tools leave behind."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        raise UsageError(f"cannot read the folder {folder}: {error.strerror}") from None
    leftovers = ("__MACOSX", "__pycache__")
    return [path for path in paths if not path.name.startswith(".") and path.name not in leftovers]


def files_under(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Links are followed, except back to a folder above."""
    if (real := folder.resolve()) not in above:
        for path in entries(folder):
            if path.is_dir():
                yield from files_under(path, above | {real})
            else:
                yield path


def _classify(path: Path) -> tuple[str, str] | None:
    """What the files of one case have in common, and the word that gives this one's role."""
    *folders, name = path.as_posix().lower().split("/")
    folder_role = _FOLDER_NAME.fullmatch(folders[-1]) if folders else None
    if folder_role:
        folders.pop()
    for pattern in _FILE_NAMES:
        if found := pattern.fullmatch(name):
            return "/".join((*folders, found["before"] + found["after"])), found["word"]
    stem = name.removesuffix(".txt")
    if folder_role and (stem != name or stem.isdigit()):
        return "/".join((*folders, stem)), folder_role[1]
    return None


def _is_a_program(path: Path) -> bool:
    """Whether a file is an executable, as the a.out beside an a.in is."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) in (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # for Linux, or for macOS
    return False


def tidy(data: bytes) -> bytes:
    if not data.isascii() or b"\0" in data[:200]:
        data = decode(data)[0].encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    elif b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    data = data.removesuffix(b"\x1a")  # Ctrl-Z ends some files made on Windows
    return data + b"\n" if data and not data.endswith(b"\n") else data
