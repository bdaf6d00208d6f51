"""The text of a problem.toml: its keys, their types, and where each stands in the file."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.format.spec import FormatError, Place
from judge.model import MEGABYTE
from judge.storage import read_text

VERSION = 1
MAX_SECONDS = 900
MAX_MEMORY_MB = 1 << 20


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_file_name(value: object) -> bool:
    return isinstance(value, str) and bool(value) and "\0" not in value


def _is_file_list(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_file_name, value))


def _between(least: float, most: float) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and least <= value <= most


_TEXT = (_is_text, "a string")
_FILE = (_is_file_name, "a file name in quotes")
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "version": (lambda value: type(value) is int and value == VERSION, f"{VERSION}, unquoted"),
    "title": _TEXT,
    "url": _TEXT,
    "time_limit": (_between(0.001, MAX_SECONDS), f"seconds, from 0.001 to {MAX_SECONDS}"),
    "memory_limit": (_between(1, MAX_MEMORY_MB), f"megabytes, from 1 to {MAX_MEMORY_MB}"),
    "reference": _FILE,
    "brute_force": (lambda value: isinstance(value, bool), "true or false"),
    "format": _TEXT,
    "where": _TEXT,
    "compare": _TEXT,
    "tolerance": (_between(-1e300, 1e300), "a number"),
    "checker": _FILE,
    "validator": _FILE,
    "interactor": _FILE,
    "protocol": (lambda value: value in ("testlib", "kattis"), '"testlib" or "kattis"'),
    "generators": (_is_file_list, 'a list of files, such as ["gen.py"]'),
}


@dataclass(frozen=True)
class Settings:
    path: Path
    text: str
    values: Mapping[str, Any]

    def error(self, key: str, message: str) -> UsageError:
        found = self._find(key)
        return UsageError(f"{self._location(found.start(1) if found else 0)}: {message}")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Give a mistake that shows while using this key its place in the file."""
        try:
            yield
        except FormatError as error:
            raise UsageError(error.describe(self._location(self._offset(error.place)))) from None
        except UsageError as error:
            if key not in self.values:
                raise
            raise self.error(key, str(error)) from None

    def _find(self, key: str) -> re.Match[str] | None:
        name = rf"""(["']?{re.escape(key)}["']?)"""
        value = r"""=[ \t]*(?:\"{3}\n?|'{3}\n?|["'])?"""
        return re.search(rf"(?m)^[ \t\[]*{name}[ \t]*(?:{value}|[.\]])", self.text)

    def _offset(self, place: Place) -> int:
        found = self._find(place.part)
        if found is None:
            return 0
        lines = self.values[place.part].split("\n")
        above = "".join(line + "\n" for line in lines[: place.line - 1])
        if self.text.startswith(above + place.source_line, found.end()):
            return found.end() + len(above) + place.column - 1
        # Escapes make the file differ from the value.
        start = self.text.find(place.source_line, found.end())
        return start + place.column - 1 if start >= 0 else found.start(1)

    def _location(self, offset: int) -> str:
        line = self.text.count("\n", 0, offset) + 1
        column = offset - self.text.rfind("\n", 0, offset)
        return f"{self.path}:{line}:{column}"


def read_settings(path: Path) -> Settings:
    text = read_text(path, MEGABYTE, "a problem.toml")
    settings = Settings(path, text, _parse(path, text))
    version = settings.values.get("version")
    if version is None:
        raise settings.error("version", f"the file must start with `version = {VERSION}`")
    if type(version) is int and version > VERSION:
        raise settings.error("version", f"version {version} needs a newer judge: upgrade it")
    for key, value in settings.values.items():
        if key not in _KEYS:
            near = difflib.get_close_matches(key.lower(), _KEYS, n=1)
            hint = f"did you mean `{near[0]}`?" if near else f"the keys are {', '.join(_KEYS)}"
            raise settings.error(key, f"unknown key `{key}`; {hint}")
        fits, expected = _KEYS[key]
        if not fits(value):
            raise settings.error(key, f"`{key}` must be {expected}")
    return settings


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UsageError(f"{path}: it is nested too deeply") from None
    except ValueError as error:
        message, _, place = str(error).rpartition(" (at ")
        if not message:
            raise UsageError(f"{path}: {error}") from None
        line, column = map(int, re.findall(r"\d+", place) or [text.rstrip().count("\n") + 1, 1])
        rest = text.split("\n")[line - 1][column - 1 :] if "line" in place else ""
        raise UsageError(f"{path}:{line}:{column}: {message}{_culprit(rest)}") from None


def _culprit(rest: str) -> str:
    """A pasted no-break space or curly quote looks right, so it has to be named."""
    if not rest[:1].isascii():
        return f" at {unicodedata.name(rest[0], 'a character')} (U+{ord(rest[0]):04X})"
    return f" at {rest[:30]!r}" if rest else ""
