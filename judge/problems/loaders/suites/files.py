"""A file that holds a problem's tests: CPH's .prob, cargo-compete's YAML or CompetiTest's."""

from pathlib import Path

from judge.errors import UsageError
from judge.problems.description import Description
from judge.problems.loaders.suites.cargo_compete import read_cargo_suite
from judge.problems.loaders.suites.competitest import read_competitest_file, with_competitest_test
from judge.problems.loaders.suites.cph import read_cph_problem, with_cph_test
from judge.programs.languages import Languages


def read_suite(path: Path, languages: Languages) -> Description:
    if path.suffix.lower() == ".prob":
        return read_cph_problem(path, languages)
    if path.suffix.lower() in (".yml", ".yaml"):
        return read_cargo_suite(path)
    if path.suffix.lower() == ".testcases":
        return read_competitest_file(path)
    raise UsageError(
        f"--tests takes a folder, a .prob, a .yml or a .testcases, not {path}; "
        "for one input, use --case"
    )


def with_test(path: Path, input: str, answer: str | None) -> bytes:
    """What a suite that `read_suite` accepts would hold with one more test at its end."""
    if path.suffix.lower() == ".prob":
        return with_cph_test(path, input, answer)
    if path.suffix.lower() == ".testcases":
        return with_competitest_test(path, input, answer)
    from judge.problems.loaders.suites.cargo_editing import with_cargo_test

    return with_cargo_test(path, input, answer)
