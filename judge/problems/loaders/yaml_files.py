"""Reading other tools' YAML settings."""

import sys
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec import Meta

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.storage import read_text

Positive = Annotated[float, Meta(gt=0, le=sys.float_info.max), "a positive number"]


class WordList(tuple[str, ...]):
    """A setting that may be a list, or one string of words."""

    def __new__(cls, value: object = ()) -> Self:
        items = value if isinstance(value, list | tuple) else str(value).split()
        if isinstance(value, dict) or any(isinstance(item, dict | list) for item in items):
            raise ValueError(value)
        return super().__new__(cls, map(str, items))


Words = Annotated[WordList, "a string of words, or a list of them"]
NO_WORDS = WordList()


def read_yaml(path: Path) -> dict[str, Any]:
    """The file's keys; none if there is no such file."""
    if not path.exists():
        return {}
    import yaml

    try:
        loaded = yaml.safe_load(read_text(path, MEGABYTE, "a settings file"))
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UsageError(f"{path}{line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid YAML: {error}") from None
    return given_keys(loaded, path, "the file")


def given_keys(table: object, path: Path, what: str) -> dict[str, Any]:
    """Keys that are given no value count as absent."""
    if not isinstance(table, dict | None):
        raise UsageError(f"{path}: {what} must hold `key: value` pairs")
    return {str(key): value for key, value in (table or {}).items() if value is not None}
