"""A Kattis package's submissions, and the verdicts that their folders and submissions.yaml ask."""

import re
from pathlib import Path

from judge.errors import UsageError
from judge.model import Verdict
from judge.problems.loaders.kattis_data import words
from judge.problems.loaders.kattis_programs import (
    LeftOut,
    package_entries,
    read_program,
    unsupported,
)
from judge.problems.loaders.yaml_files import Settings, as_settings, read_settings
from judge.problems.problem import PASSES, Solution
from judge.programs.languages import Languages

# The format has four verdicts, and does not say which of them too much output is.
_VERDICTS = {
    "AC": {Verdict.AC},
    "WA": {Verdict.WA, Verdict.PE, Verdict.OLE},
    "TLE": {Verdict.TLE},
    "RTE": {Verdict.RE, Verdict.MLE, Verdict.OLE},
}
_FOLDERS: dict[str, Settings] = {
    "accepted": {"permitted": "AC"},
    "rejected": {"required": "WA TLE RTE"},
    "wrong_answer": {"permitted": "AC WA", "required": "WA"},
    "time_limit_exceeded": {"permitted": "AC TLE", "required": "TLE"},
    "run_time_error": {"permitted": "AC RTE", "required": "RTE"},
    "brute_force": {"permitted": "AC TLE RTE", "required": "TLE RTE"},
}
_LEGACY_FOLDERS: dict[str, Settings] = {
    **_FOLDERS,
    "time_limit_exceeded": {"permitted": "AC WA TLE", "required": "TLE"},
    "run_time_error": {"required": "RTE"},
}
_KEYS = {
    *("permitted", "required", "language", "entrypoint"),
    *("authors", "model_solution", "use_for_time_limit"),
}


def read_submissions(
    folder: Path, languages: Languages, legacy: bool, notes: list[str]
) -> tuple[tuple[Solution, ...], tuple[Solution, ...]]:
    """All submissions, and those from which a time limit is measured if none is given."""
    file = folder / "submissions.yaml"
    rules = dict(_LEGACY_FOLDERS if legacy else _FOLDERS)
    for glob, value in read_settings(file).items():
        rule = as_settings(value, file, glob)
        if other := sorted(set(rule) - _KEYS):
            per_group = other[0] not in ("score", "message")
            what = f"rules for part of the data ({other[0]})" if per_group else other[0]
            raise unsupported(file, f"{what}, given for {glob}")
        rules[glob] = {**rules.get(glob, {}), **rule}

    solutions, timed = [], []
    for path in (path for parent in package_entries(folder) for path in package_entries(parent)):
        name = path.relative_to(folder).as_posix()
        matching = [rule for glob, rule in rules.items() if _matches(glob, name, file)]
        try:
            if not any("permitted" in rule or "required" in rule for rule in matching):
                raise LeftOut("its folder names no verdict")
            merged = {key: str(value) for rule in matching for key, value in rule.items()}
            source = read_program(
                path,
                languages,
                name=name,
                language=merged.get("language"),
                entrypoint=merged.get("entrypoint"),
            )
        except LeftOut as reason:
            notes.append(f"submissions/{name} is left out: {reason}")
            continue
        solutions.append(Solution(source, *_expectation(matching, name, file)))
        if legacy:
            sets_limit = solutions[-1].expected == PASSES
        else:
            sets_limit = any(_may_not_time_out(rule, file) for rule in matching)
        timed += solutions[-1:] if sets_limit else []
    return tuple(solutions), tuple(timed)


def _may_not_time_out(rule: Settings, file: Path) -> bool:
    use = rule.get("use_for_time_limit", True)
    forbids = "permitted" in rule and "TLE" not in words(rule, "permitted", file)
    return use == "lower" or (forbids and use is not False)


def _matches(glob: str, name: str, file: Path) -> bool:
    """Whether the pattern names the submission or its folder."""
    if "**" in glob or "[" in glob:
        raise unsupported(file, f"the pattern {glob}")
    pattern, depth = "", 0
    for char in glob.rstrip("/"):
        depth += (char == "{") - (char == "}")
        special = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}
        pattern += special.get(char, re.escape(char))
    try:
        return re.fullmatch(f"{pattern}(?:/.*)?", name) is not None
    except re.error:
        raise UsageError(f"{file}: the braces in {glob} do not match") from None


def _expectation(
    rules: list[Settings], name: str, file: Path
) -> tuple[frozenset[Verdict], frozenset[Verdict]]:
    """The verdicts of which one must occur, and the other failures that may."""

    def listed(key: str) -> list[set[str]]:
        sets = [set(words(rule, key, file)) for rule in rules if key in rule]
        if unknown := {word for found in sets for word in found} - set(_VERDICTS):
            raise UsageError(f"{file}: {min(unknown)} is not one of {', '.join(_VERDICTS)}")
        return sets

    def ours(names: set[str]) -> frozenset[Verdict]:
        return frozenset(verdict for name in names for verdict in _VERDICTS[name])

    permitted = set(_VERDICTS).intersection(*listed("permitted"))
    demands = [required & permitted for required in listed("required")] or [permitted]
    required = min(demands, key=len)
    if not required:
        raise UsageError(f"{file}: the rules for {name} contradict each other")
    if any(not required <= other for other in demands):
        raise unsupported(file, f"several separate required verdicts, given for {name}")
    if "AC" in required and required != permitted:
        raise unsupported(file, f"AC as a required verdict, given for {name}")
    expected = PASSES if "AC" in required else ours(required)
    return expected, ours(permitted) - expected - PASSES
