"""Reading other tools' YAML settings."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.storage import read_text

Settings = Mapping[str, Any]


def read_settings(path: Path) -> Settings:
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
    return as_settings(loaded, path, "the file")


def as_settings(value: object, path: Path, what: str) -> Settings:
    """Keys that are given no value count as absent."""
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise UsageError(f"{path}: {what} must hold `key: value` pairs")
    return {str(key): item for key, item in value.items() if item is not None}


def positive_number(settings: Settings, key: str, default: float, path: Path) -> float:
    value = settings.get(key, default)
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 < number < math.inf:
        raise UsageError(f"{path}: {key} must be a positive number")
    return number
