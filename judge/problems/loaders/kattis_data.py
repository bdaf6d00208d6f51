"""The test data of a Kattis package, and the arguments that its groups give the validators."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge.checkers.kinds import Comparison
from judge.errors import UsageError
from judge.problems.loaders.kattis_programs import package_entries, unsupported
from judge.problems.loaders.yaml_files import Settings, as_settings, read_settings

_EVERY_VALIDATOR = ""
_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
_HARMLESS_GRADER_FLAGS = {"first_error", "worst_error", "sum", "avg", "min", "max"}


@dataclass(frozen=True)
class DataCase:
    name: str
    input: Path
    answer: Path
    output_args: tuple[str, ...]
    input_args: Mapping[str, tuple[str, ...]]  # by validator

    def input_args_for(self, validator: Path) -> tuple[str, ...]:
        names = (validator.name, validator.stem, _EVERY_VALIDATOR)
        return next((self.input_args[name] for name in names if name in self.input_args), ())


@dataclass(frozen=True)
class _Group:
    """What a folder hands down to the folders and cases in it."""

    output_args: tuple[str, ...]
    input_args: Mapping[str, tuple[str, ...]]


def read_data(data: Path, common_args: tuple[str, ...], notes: list[str]) -> list[DataCase]:
    """The sample cases, then the secret ones. `common_args` go before a group's own."""
    top = _enter(data, _Group((), {}))
    cases = [case for part in ("sample", "secret") for case in _cases(data, data / part, top, ())]
    if not cases:
        raise UsageError(f"{data} has no test cases under sample/ or secret/")
    for folder in package_entries(data):
        if folder.is_dir() and folder.name not in ("sample", "secret"):
            notes.append(f"data/{folder.name} is left out: only sample and secret are judged")
    return [replace(case, output_args=common_args + case.output_args) for case in cases]


def words(settings: Settings, key: str, file: Path) -> tuple[str, ...]:
    """A setting that may be a list, or one string of words."""
    value = settings.get(key, [])
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise unsupported(file, f"this form of {key}")
    return tuple(map(str, value) if isinstance(value, list) else str(value).split())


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
            yield DataCase(name, path, answer, own.output_args, own.input_args)
        elif path.suffix == ".ans" and not path.with_suffix(".in").exists():
            raise UsageError(f"{path} is an answer without an input")


def _enter(folder: Path, group: _Group) -> _Group:
    return _configure(folder / "test_group.yaml", _configure(folder / "testdata.yaml", group))


def _configure(file: Path, group: _Group) -> _Group:
    settings = read_settings(file)
    if settings.get("args"):
        raise unsupported(file, "args for submissions")
    if "static_validation_score" in settings:
        raise unsupported(file, "a static validator")
    if settings.get("grading", "default") != "default":
        raise unsupported(file, "a custom grader")
    if flags := set(words(settings, "grader_flags", file)) - _HARMLESS_GRADER_FLAGS:
        raise unsupported(file, f"the grader flag {min(flags)}")
    for key in ("output_validator_flags", "output_validator_args"):
        if key in settings:
            group = replace(group, output_args=words(settings, key, file))
    for key in ("input_validator_flags", "input_validator_args"):
        if key in settings:
            group = replace(group, input_args=_by_validator(settings, key, file))
    return group


def _by_validator(settings: Settings, key: str, file: Path) -> dict[str, tuple[str, ...]]:
    if not isinstance(settings[key], dict):
        return {_EVERY_VALIDATOR: words(settings, key, file)}
    named = as_settings(settings[key], file, key)
    if set(named) == {"name", "flags"}:  # the legacy spelling
        return {str(named["name"]): words(named, "flags", file)}
    return {name: words(named, name, file) for name in named}
