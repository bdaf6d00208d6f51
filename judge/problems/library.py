"""Which checkout of testcase.ac serves as the library."""

import json
import os
from pathlib import Path

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.storage import read_text, write_atomically

VERSION = 1


def find_library(given: Path | None = None) -> Path | None:
    """The one given, else JUDGE_LIBRARY, else the one remembered."""
    if given is not None:
        return _existing(given, "--library")
    if named := os.environ.get("JUDGE_LIBRARY"):
        return _existing(Path(named), "JUDGE_LIBRARY")
    file = _settings_file()
    remembered = _read_settings(file).get("library")
    return _existing(Path(remembered), str(file)) if isinstance(remembered, str) else None


def remember_library(library: Path) -> None:
    file = _settings_file()
    folder = _existing(library, "--library").resolve()
    settings = {**_read_settings(file), "version": VERSION, "library": str(folder)}
    write_atomically(file, json.dumps(settings, indent=2).encode() + b"\n")


def _existing(folder: Path, origin: str) -> Path:
    folder = Path(os.path.expanduser(folder))
    if not os.path.isdir(folder):
        raise UsageError(f"{origin}: the library {folder} is not a folder")
    return folder


def _settings_file() -> Path:
    if chosen := os.environ.get("JUDGE_CONFIG"):
        return Path(chosen) / "settings.json"
    from platformdirs import user_config_path

    return user_config_path("judge", appauthor=False) / "settings.json"


def _read_settings(file: Path) -> dict[str, object]:
    if not os.path.exists(file):
        return {}
    try:
        settings = json.loads(read_text(file, MEGABYTE, "a settings file"))
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict) or not isinstance(settings.get("version"), int):
        raise UsageError(f"{file} is damaged: delete it")
    if settings["version"] > VERSION:
        raise UsageError(f"{file} was written by a newer judge: upgrade, or delete it")
    return settings
