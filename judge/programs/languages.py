"""Languages as data: the bundled languages.toml, with the workspace's laid over it."""

import re
import shutil
import sys
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.model import MEGABYTE, Limits
from judge.storage import read_text

FAMILIES = ("c", "go", "java", "javascript", "kotlin", "python", "rust")
PLATFORMS = ("linux", "darwin", "win32")
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_COMPILE_NAMES = {"python", "source", "sources", "binary", "choices", "tool_cache"}
_RUN_NAMES = {"python", "folder", "entry", "memory_mb", "heap_mb", "stack_mb", "stack_kb"}


@dataclass(frozen=True)
class Language:
    """One table of languages.toml. docs/languages.md explains the keys."""

    key: str
    name: str
    extensions: tuple[str, ...] = ()
    warm: str | None = None
    family: str = ""
    file: str = ""
    install: str = ""
    compile: tuple[str, ...] = ()
    compile_env: tuple[tuple[str, str], ...] = ()
    compile_seconds: float = 60
    compile_memory_mb: float = 2048
    choices: tuple[tuple[str, ...], ...] = ()
    probe: str = ""
    retry: tuple[str, ...] = ()
    sanitize: tuple[str, ...] = ()
    sanitize_drops: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    version_command: tuple[str, ...] = ()
    runtime_mb: float = 0
    stack_mb: float = 512
    time: tuple[float, float] = (1, 0)  # factor, then seconds added
    memory: tuple[float, float] = (1, 0)  # factor, then megabytes added
    self_test: str = ""  # reads two integers and prints their sum

    @property
    def tools(self) -> tuple[str, ...]:
        """The programs that must be installed."""
        firsts = (command[0] for command in (self.compile, self.run) if command)
        return tuple(dict.fromkeys(word for word in firsts if not PLACEHOLDER.search(word)))


Languages = Mapping[str, Language]


def load_languages(workspace: Path | None = None) -> Languages:
    languages = _overlay({}, Path(__file__).with_name("languages.toml"))
    if workspace is not None and (workspace / "languages.toml").exists():
        languages = _overlay(languages, workspace / "languages.toml")
    return languages


def language_for(path: Path, languages: Languages) -> Language | None:
    suffix = path.suffix.lower()
    # The workspace's languages come last, and win an extension that two claim.
    claimants = [language for language in languages.values() if suffix in language.extensions]
    return claimants[-1] if claimants else None


def missing_toolchain(language: Language) -> str | None:
    for tool in language.tools:
        if shutil.which(tool) is None:
            return f"needs {tool}: {language.install or 'install it and put it on PATH'}"
    return None


def allowed_limits(
    language: Language,
    limits: Limits,
    *,
    exact_time: bool = False,
    exact_memory: bool = False,
    sanitized: bool = False,
) -> Limits:
    """A problem's limits with the language's allowance, and room for sanitizers if it has any."""
    seconds = limits.seconds * language.time[0] + language.time[1]
    memory_mb = limits.memory_mb * language.memory[0] + language.memory[1]
    if sanitized and language.sanitize:
        seconds, memory_mb = seconds * 5 + 1, memory_mb * 3 + 512
    return replace(
        limits,
        seconds=limits.seconds if exact_time else seconds,
        memory_mb=limits.memory_mb if exact_memory else memory_mb,
    )


def toolchain_version(language: Language) -> str:
    from judge.programs.toolchain import ask_version

    return ask_version(language)


def _overlay(base: Languages, path: Path) -> dict[str, Language]:
    try:
        tables = tomllib.loads(read_text(path, MEGABYTE, "a languages file"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None
    if tables.pop("version", None) != 1:
        raise UsageError(f"{path}: must start with `version = 1`")
    languages = dict(base)
    for key, table in tables.items():
        place = f"{path}: [{key}]"
        fields = _read_table(table, place)
        known = languages.get(key, Language(key, key))
        if "extensions" in fields:
            languages.pop(key, None)
        if {"compile", "run"} & fields.keys():
            fields.setdefault("warm", known.warm if _same_tools(known, fields) else None)
        languages[key] = _checked(replace(known, **fields), place)
    return languages


def _same_tools(known: Language, fields: dict[str, Any]) -> bool:
    """A warm worker is written for one runtime, so it does not follow a language to another."""
    run: tuple[str, ...] = fields.get("run", known.run)
    return run[:1] == known.run[:1]


def _read_table(table: object, place: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise UsageError(f"{place} must be a table")
    fields: dict[str, Any] = {}
    for name, value in table.items():
        if name in PLATFORMS:
            continue
        if name not in _KEYS:
            raise UsageError(f"{place} has no key `{name}`; the keys are {', '.join(_KEYS)}")
        read, expected = _KEYS[name]
        try:
            fields[name] = read(value)
        except ValueError:
            raise UsageError(f"{place} `{name}` must be {expected}") from None
    for platform in PLATFORMS:
        special = _read_table(table[platform], f"{place} {platform}") if platform in table else {}
        if platform == sys.platform:
            fields |= special
    return fields


def _checked(language: Language, place: str) -> Language:
    if not language.run:
        raise UsageError(f"{place} needs `run`, the command that runs a program")
    if not language.file and not language.extensions:
        raise UsageError(f'{place} needs `extensions`, such as [".rb"]')
    if language.choices and not language.probe:
        raise UsageError(f"{place} has `choices`, so it needs a `probe` program to try them on")
    for words, names in (
        ((*language.compile, *dict(language.compile_env).values()), _COMPILE_NAMES),
        ((*language.run, *dict(language.env).values()), _RUN_NAMES),
        (language.version_command, {"python"}),
        ((language.file,), {"extension"}),
    ):
        for name in PLACEHOLDER.findall(" ".join(words)):
            if name not in names:
                known = ", ".join(f"{{{each}}}" for each in sorted(names))
                raise UsageError(f"{place} cannot use {{{name}}} there; use one of {known}")
    file = language.file or f"submitted{language.extensions[0]}"
    return replace(language, file=file, warm=language.warm or None)


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError
    return value


def _number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e9:
        raise ValueError
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise ValueError
    return value


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(_text, _list(value)))


def _extensions(value: object) -> tuple[str, ...]:
    return tuple("." + word.lower().lstrip(".") for word in _words(value))


def _allowance(value: object) -> tuple[float, float]:
    factor, added = map(_number, _list(value))
    if not factor:
        raise ValueError
    return factor, added


def _variables(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict) or any("=" in name or not name for name in value):
        raise ValueError
    return tuple((_text(name), _text(text)) for name, text in value.items())


def _one_of(*names: str) -> tuple[Callable[[object], object], str]:
    def read(value: object) -> object:
        if value not in (*names, ""):
            raise ValueError
        return value

    return read, f'one of {", ".join(names)}, or ""'


_TEXT = (_text, "a string")
_NUMBER = (_number, "a number that is not negative")
_WORDS = (_words, 'a list of strings, such as ["ruby", "-w"]')
_VARIABLES = (_variables, "a table of strings")
_ALLOWANCE = (_allowance, "[factor, added], such as [2, 1]")
_KEYS: dict[str, tuple[Callable[[object], object], str]] = {
    "name": _TEXT,
    "extensions": (_extensions, 'a list such as [".rb"]'),
    "warm": _one_of("python", "jvm", "native", "node"),
    "family": _one_of(*FAMILIES),
    "file": _TEXT,
    "install": _TEXT,
    "compile": _WORDS,
    "compile_env": _VARIABLES,
    "compile_seconds": _NUMBER,
    "compile_memory_mb": _NUMBER,
    "choices": (lambda value: tuple(map(_words, _list(value))), "a list of lists of flags"),
    "probe": _TEXT,
    "retry": _WORDS,
    "sanitize": _WORDS,
    "sanitize_drops": _WORDS,
    "run": _WORDS,
    "env": _VARIABLES,
    "version_command": _WORDS,
    "runtime_mb": _NUMBER,
    "stack_mb": _NUMBER,
    "time": _ALLOWANCE,
    "memory": _ALLOWANCE,
    "self_test": _TEXT,
}
