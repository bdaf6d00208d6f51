"""Languages as data: the bundled languages.toml, with the workspace's laid over it."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from judge.errors import UsageError
from judge.model import MEGABYTE, Limits
from judge.schemas import read_keys
from judge.storage import read_text
from judge.toml_files import parse_toml
from judge.values import replace

PLATFORMS = ("linux", "darwin", "win32")
EDITION = "--edition="  # rustc refuses a second one, so the last replaces the others
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_COMPILE_NAMES = {"python", "source", "sources", "binary", "choices", "tool_cache"}
_RUN_NAMES = {"python", "folder", "entry", "memory_mb", "heap_mb", "stack_mb", "stack_kb"}

_Text = Annotated[str, Meta(pattern=r"\A[^\0]*\Z"), "a string"]
_Words = Annotated[tuple[_Text, ...], 'a list of strings, such as ["ruby", "-w"]']
_VariableName = Annotated[str, Meta(pattern=r"\A[^\0=]+\Z")]
_Variables = Annotated[Mapping[_VariableName, _Text], "a table of strings"]
# A whole number stays whole, so that a limit of 544 MB is not reported as 544.0.
_AMOUNT, _FACTOR = Meta(ge=0, lt=10**9), Meta(gt=0, lt=10**9)
_Number = Annotated[
    Annotated[int, _AMOUNT] | Annotated[float, _AMOUNT], "a number that is not negative"
]
_Factor = Annotated[int, _FACTOR] | Annotated[float, _FACTOR]
_Allowance = Annotated[tuple[_Factor, _Number], "[factor, added], such as [2, 1]"]
_Warm = Annotated[
    Literal["python", "jvm", "native", "node", ""], 'one of python, jvm, native, node, or ""'
]
_Family = Annotated[
    Literal["c", "csharp", "go", "java", "javascript", "kotlin", "python", "ruby", "rust", ""],
    'one of c, csharp, go, java, javascript, kotlin, python, ruby, rust, or ""',
]


@dataclass(frozen=True)
class _LanguageTable:
    """The schema of one table of languages.toml. docs/languages.md explains the keys."""

    name: _Text = ""
    extensions: Annotated[tuple[_Text, ...], 'a list such as [".rb"]'] = ()
    warm: _Warm | None = None
    family: _Family = ""
    file: _Text = ""
    install: _Text = ""
    compile: _Words = ()
    flags: _Words = ()
    define: _Words = ()
    include: _Words = ()
    compile_env: _Variables = field(default_factory=dict, hash=False)
    compile_seconds: _Number = 60
    compile_memory_mb: _Number = 2048
    choices: Annotated[tuple[_Words, ...], "a list of lists of flags"] = ()
    probe: _Text = ""
    retry: _Words = ()
    sanitize: _Words = ()
    sanitize_drops: _Words = ()
    run: _Words = ()
    env: _Variables = field(default_factory=dict, hash=False)
    version_command: _Words = ()
    runtime_mb: _Number = 0
    stack_mb: _Number = 512
    time: _Allowance = (1, 0)  # factor, then seconds added
    memory: _Allowance = (1, 0)  # factor, then megabytes added
    self_test: _Text = ""  # reads two integers and prints their sum


@dataclass(frozen=True, kw_only=True)
class Language(_LanguageTable):
    key: str  # the name of its table
    level: tuple[str, ...] = ()  # the flags that hold it to what a site's compiler takes
    is_for_windows: bool = False  # the site builds it there

    @property
    def interpreter(self) -> str:
        """The program that its run command starts with."""
        return self.run[0].replace("{python}", sys.executable)

    @property
    def tools(self) -> tuple[str, ...]:
        """The programs that must be installed."""
        firsts = (command[0] for command in (self.compile, self.run) if command)
        return tuple(dict.fromkeys(word for word in firsts if not PLACEHOLDER.search(word)))


Languages = Mapping[str, Language]


def load_languages(workspace: Path | None = None) -> Languages:
    languages = dict(_bundled(sys.platform))
    if workspace is not None and (workspace / "languages.toml").exists():
        languages = _overlay(languages, workspace / "languages.toml")
    return languages


@cache
def _bundled(platform: str) -> Languages:
    """The file has keys for each platform, so the result is kept for this one only."""
    return _overlay({}, Path(__file__).with_name("languages.toml"))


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


def _overlay(base: Languages, path: Path) -> dict[str, Language]:
    try:
        tables = parse_toml(read_text(path, MEGABYTE, "a languages file"))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    if tables.pop("version", None) != 1:
        raise UsageError(f"{path}: must start with `version = 1`")
    languages = dict(base)
    for key, table in tables.items():
        place = f"{path}: [{key}]"
        fields = _read_table(table, place)
        known = languages.get(key, Language(key=key, name=key))
        if "extensions" in fields:
            fields["extensions"] = tuple("." + e.lower().lstrip(".") for e in fields["extensions"])
            languages.pop(key, None)  # it goes last, to win an extension that two claim
        if "include" in fields:
            folders = (path.parent / os.path.expanduser(each) for each in fields["include"])
            fields["include"] = tuple(map(os.path.abspath, folders))
        # A warm worker is written for one runtime, so it does not follow a language to another.
        if fields.get("run", known.run)[:1] != known.run[:1]:
            fields.setdefault("warm", None)
        languages[key] = _checked(replace(known, **fields), place)
    return languages


def _read_table(table: object, place: str) -> dict[str, Any]:
    """The keys that it sets, with those of its table for this platform laid over them."""
    if not isinstance(table, dict):
        raise UsageError(f"{place} must be a table")
    special = {
        name: _read_table(table.pop(name), f"{place} {name}") for name in PLATFORMS if name in table
    }
    return read_keys(_LanguageTable, table, place) | special.get(sys.platform, {})


def _checked(language: Language, place: str) -> Language:
    if not language.run:
        raise UsageError(f"{place} needs `run`, the command that runs a program")
    if not language.file and not language.extensions:
        raise UsageError(f'{place} needs `extensions`, such as [".rb"]')
    if language.choices and not language.probe:
        raise UsageError(f"{place} has `choices`, so it needs a `probe` program to try them on")
    for words, names in (
        ((*language.compile, *language.compile_env.values()), _COMPILE_NAMES),
        ((*language.run, *language.env.values()), _RUN_NAMES),
        (language.version_command, {"python"}),
        ((language.file,), {"extension"}),
    ):
        for name in PLACEHOLDER.findall(" ".join(words)):
            if name not in names:
                known = ", ".join(f"{{{each}}}" for each in sorted(names))
                raise UsageError(f"{place} cannot use {{{name}}} there; use one of {known}")
    file = language.file or f"submitted{language.extensions[0]}"
    return replace(language, file=file, warm=language.warm or None)
