"""The test data of a Kattis package, and the arguments that its groups give the validators."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from judge.checkers.kinds import Comparison
from judge.errors import UsageError
from judge.notices import Notice
from judge.problems.loaders.kattis.programs import package_entries, unsupported
from judge.problems.loaders.yaml_files import NO_WORDS, WordList, Words, read_yaml
from judge.schemas import read_table
from judge.values import replace

_EVERY_VALIDATOR = ""
_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
_HARMLESS_GRADER_FLAGS = {"first_error", "worst_error", "sum", "avg", "min", "max"}


@dataclass(frozen=True)
class _Group:
    """What a folder hands down to the folders and cases in it."""

    output_args: tuple[str, ...]
    input_args: Mapping[str, tuple[str, ...]]  # by validator


@dataclass(frozen=True)
class DataCase(_Group):
    name: str
    input: Path
    answer: Path

    def input_args_for(self, validator: Path) -> tuple[str, ...]:
        names = (validator.name, validator.stem, _EVERY_VALIDATOR)
        return next((tuple(self.input_args[n]) for n in names if n in self.input_args), ())


class _ByValidator(dict[str, WordList]):
    """Arguments for every input validator, or for each by its name."""

    def __init__(self, value: object) -> None:
        named = value if isinstance(value, dict) else {_EVERY_VALIDATOR: value}
        named = {name: words for name, words in named.items() if words is not None}
        if set(named) == {"name", "flags"}:  # the legacy spelling
            named = {named["name"]: named["flags"]}
        super().__init__({str(name): WordList(words) for name, words in named.items()})


_InputArguments = Annotated[_ByValidator, "words, or words for each validator by its name"]


@dataclass(frozen=True)
class _GroupFile:
    """The schema of testdata.yaml, test_group.yaml and a case's own file."""

    output_validator_flags: Words | None = None
    output_validator_args: Words | None = None
    input_validator_flags: _InputArguments | None = None
    input_validator_args: _InputArguments | None = None
    grader_flags: Words = NO_WORDS
    grading: object = "default"
    args: object = None
    static_validation_score: object = None


def read_data(data: Path, common_args: tuple[str, ...], notes: list[Notice]) -> list[DataCase]:
    """The sample cases, then the secret ones. `common_args` go before a group's own."""
    top = _enter(data, _Group((), {}))
    cases = [case for part in ("sample", "secret") for case in _cases(data, data / part, top, ())]
    if not cases:
        raise UsageError(f"{data} has no test cases under sample/ or secret/")
    for folder in package_entries(data):
        if folder.is_dir() and folder.name not in ("sample", "secret"):
            notes.append(Notice("data folder left out", name=folder.name))
    return [replace(case, output_args=(*common_args, *case.output_args)) for case in cases]


def default_comparison(args: tuple[str, ...], case: Path) -> Comparison:
    """The format's default output validator with these arguments."""
    comparison = Comparison("tokens", ignore_case=True)
    remaining = iter(args)
    for flag in remaining:
        if flag == "case_sensitive":
            comparison = replace(comparison, ignore_case=False)
        elif flag == "space_change_sensitive":
            comparison = replace(comparison, same_spacing=True)
        elif flag in _TOLERANCES:
            tolerance = _tolerance(flag, next(remaining, ""), case)
            comparison = replace(
                comparison,
                mode="float",
                absolute=comparison.absolute if "relative" in flag else tolerance,
                relative=comparison.relative if "absolute" in flag else tolerance,
            )
        else:
            raise UsageError(f"{case}: the default output validator has no argument {flag}")
    return comparison


def _tolerance(flag: str, text: str, case: Path) -> float:
    try:
        tolerance = float(text)
    except ValueError:
        tolerance = -1.0
    # An absolute tolerance can fairly be large; a relative one of 1 would accept 0 for anything.
    if not 0 <= tolerance < (float("inf") if "absolute" in flag else 1):
        raise UsageError(f"{case}: {flag} needs a small number after it, not {text!r}")
    return tolerance


def _cases(data: Path, folder: Path, group: _Group, above: tuple[Path, ...]) -> Iterator[DataCase]:
    if folder.resolve() in above:
        raise UsageError(f"{folder} links back to a folder that holds it")
    group = _enter(folder, group)
    for path in sorted(package_entries(folder), key=lambda path: path.name.removesuffix(".in")):
        if path.is_dir():
            if path.suffix == ".files":
                raise unsupported(path, "test cases with files")
            yield from _cases(data, path, group, (*above, folder.resolve()))
        elif path.suffix == ".in":
            answer = path.with_suffix(".ans")
            if not answer.is_file():
                raise UsageError(f"{path} has no {answer.name} beside it")
            own = _configure(path.with_suffix(".yaml"), group)
            name = path.relative_to(data).with_suffix("").as_posix()
            yield DataCase(own.output_args, own.input_args, name, path, answer)
        elif path.suffix == ".ans" and not path.with_suffix(".in").exists():
            raise UsageError(f"{path} is an answer without an input")


def _enter(folder: Path, group: _Group) -> _Group:
    return _configure(folder / "test_group.yaml", _configure(folder / "testdata.yaml", group))


def _configure(file: Path, group: _Group) -> _Group:
    keys = read_table(_GroupFile, read_yaml(file), file, foreign=True)
    if keys.args:
        raise unsupported(file, "args for submissions")
    if keys.static_validation_score is not None:
        raise unsupported(file, "a static validator")
    if keys.grading != "default":
        raise unsupported(file, "a custom grader")
    if flags := set(keys.grader_flags) - _HARMLESS_GRADER_FLAGS:
        raise unsupported(file, f"the grader flag {min(flags)}")
    for words in (keys.output_validator_flags, keys.output_validator_args):
        if words is not None:
            group = replace(group, output_args=words)
    for by_validator in (keys.input_validator_flags, keys.input_validator_args):
        if by_validator is not None:
            group = replace(group, input_args=by_validator)
    return group
