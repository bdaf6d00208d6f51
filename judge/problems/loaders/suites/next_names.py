"""The names of one more test, in the pattern of the files that are there."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from judge.problems.problem import CaseFile

_OFFICIAL = re.compile(r"(?i)sample|example")  # as `oj download` names its files
_LAST_NUMBER = re.compile(r"(.*?)(\d+)(\D*)", re.DOTALL)


def next_names(solution: Path, cases: Sequence[CaseFile]) -> Iterator[tuple[Path, Path]]:
    """Paths for an input and its answer, numbered after all the tests that are named alike."""
    stem = solution.stem
    files = [(case.input, case.answer) for case in cases if case.input]
    # With none to follow, CP Editor's names show which solution a test belongs to.
    files = files or [(solution.with_name(f"{stem}_0.in"), None)]
    model, answer = files[-1]
    template, digits = _numbered(model, stem)
    alike = [(its, each) for path, each in files if (its := _numbered(path, stem))[0] == template]
    answer = answer or next((each for _, each in alike if each), None) or _answer_to(model, stem)
    paths = (template, _numbered(answer, stem)[0])
    is_renamed = bool(_OFFICIAL.search(model.name[len(_own_part(model, stem)) :]))
    start = 1 if is_renamed else max(int(number) for (_, number), _ in alike) + 1
    for number in count(start):
        spelt = str(number).zfill(len(digits) if digits.startswith("0") else 0)
        given, wanted = (
            folder / f"{own}{_OFFICIAL.sub('stress', before)}{spelt}{after}"
            for folder, own, before, after in paths
        )
        yield given, wanted


def _numbered(path: Path, stem: str) -> tuple[tuple[Path, str, str, str], str]:
    """What stands around the number in a file's name, and that number. With none, it is test 1."""
    own = _own_part(path, stem)
    rest = path.name[len(own) :]
    if found := _LAST_NUMBER.fullmatch(rest):
        return (path.parent, own, found[1], found[3]), found[2]
    before, dot, after = rest.partition(".")
    return (path.parent, own, f"{before}_", dot + after), "1"


def _own_part(path: Path, stem: str) -> str:
    """The solution's name, if the file's starts with it: the 1000 in 1000.in numbers no test."""
    found = re.match(rf"(?i){re.escape(stem)}(?![a-z])(?!(?<=\d)\d)", path.name)
    return found[0] if found else ""


def _answer_to(input: Path, stem: str) -> Path:
    own = _own_part(input, stem)
    if own and re.fullmatch(r"_\d+\.in", input.name[len(own) :]):
        return input.with_suffix(".ans")
    name, renamed = re.subn(
        r"(?is)(.*)in(?=put|[^a-z]|$)", r"\1out", input.name[len(own) :], count=1
    )
    folder = input.parent
    if re.fullmatch(r"(?i)in(put)?s?", folder.name) and not renamed:
        folder = folder.with_name(f"out{folder.name[2:]}")
    return folder / f"{own}{name}"
