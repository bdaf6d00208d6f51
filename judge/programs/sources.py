"""A source file as its author keeps it: any name, any encoding, and what its comments declare."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, field

from judge.errors import UsageError
from judge.lexing import is_under_if, java_classes, scan
from judge.model import MAX_SOURCE_BYTES, SourceLine, Verdict
from judge.notices import Notice
from judge.programs.file_io.task_files import TaskFiles, file_notes
from judge.programs.languages import Language, Languages, language_for
from judge.signature import Signature
from judge.storage import decode, read_bytes
from judge.values import replace

HEADER_LINES = 30
MIRROR = "judge_lib"  # in a build, the folder for copies that keep their whole paths
WITH_BOM = "UTF-8 with BOM"


class Source(Struct, frozen=True):
    name: str  # for display
    path: Path  # for messages and replay commands only
    text: str  # decoded, with plain newlines
    language: Language
    encoding: str = "UTF-8"
    companions: tuple[tuple[str, bytes], ...] = ()  # files laid beside it for the build
    flags: tuple[str, ...] = ()  # for the compiler, after the language's own
    libraries: tuple[Path, ...] = ()  # the other files of the user's that it is built from
    originals: tuple[tuple[str, Path], ...] = ()  # the companions that are copies, and of what
    task_files: TaskFiles = field(default_factory=TaskFiles)  # that its problem names
    function: Signature | None = None  # what a harness calls, if it is not a program of its own


def read_source(
    path: Path,
    languages: Languages,
    *,
    name: str | None = None,
    language: str | None = None,
    companions: Iterable[tuple[str, bytes]] = (),
) -> Source:
    data = read_bytes(path, MAX_SOURCE_BYTES, "a source file")
    text, encoding = decode(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if encoding == "UTF-8" and data.startswith(codecs.BOM_UTF8):
        encoding = WITH_BOM
    chosen = _choose_language(path, text, languages, language)
    return Source(name or path.name, path, text, chosen, encoding, tuple(companions))


def declared_verdicts(source: Source) -> frozenset[Verdict]:
    """What `judge: expect WA|TLE` near the top declares; AC without it."""
    found = _directive(source.text, "expect", r"\w*(?:[ \t]*(?:\||/|\bor\b)[ \t]*\w+)*")
    if found is None:
        return frozenset({Verdict.AC})
    line, value = found
    verdicts = set()
    for word in re.split(r"\s*(?:\||/|\bor\b)\s*", value):
        spelling = "RE" if word.upper() == "RTE" else word.upper()
        if spelling not in Verdict.__members__:
            raise UsageError(
                f"{source.path}:{line}: unknown verdict {word!r} after `judge: expect`; "
                f"use {', '.join(Verdict)}, joined by |"
            )
        verdicts.add(Verdict(spelling))
    return frozenset(verdicts)


def declares_language(source: Source) -> bool:
    return _directive(source.text, "language", "") is not None


def portability_notes(source: Source, needs_class_main: bool = True) -> tuple[Notice, ...]:
    """Why a real judge would reject this file although it runs here."""
    family = source.language.family
    notes = []
    if _encoding_is_rejected(source):
        notes.append(Notice("rejected encoding", encoding=source.encoding))
    if family in ("java", "kotlin") and re.search(
        r"^[ \t]*package\s", scan(source.text, family).code, re.MULTILINE
    ):
        notes.append(Notice("package line"))
    needs_class_main = needs_class_main and source.function is None
    if needs_class_main and family == "java" and (classes := java_classes(source.text)):
        public = [name for name, is_public in classes if is_public]
        if "Main" not in (names := public or [name for name, _ in classes]):
            notes.append(Notice("class is not Main", name=names[0]))
    notes += file_notes(source.text, family, source.task_files)
    if own := [path.name for path in source.libraries if _is_needed_on_a_judge(source, path)]:
        notes.append(Notice("uses own files", names=own))
    return tuple(notes)


def _is_needed_on_a_judge(source: Source, library: Path) -> bool:
    """Whether a header is needed on a real judge: not if it is under an #if, or is AtCoder's."""
    if source.language.family != "c":
        return source.language.family == "python" and library.name != "__init__.py"
    above, included, _ = source.text.partition(library.name)
    return bool(included) and not is_under_if(above) and "atcoder" not in library.parts


def mirrored(path: Path) -> str:
    """The name of the companion for a file, by its absolute path."""
    return "/".join((MIRROR, *filter(None, [re.sub(r"\W", "", path.drive)]), *path.parts[1:]))


def built_name(source: Source) -> str:
    """The name of the copy that is built. The user's own could shadow a module or be an option."""
    language = source.language
    if language.family == "java":
        for name, is_public in java_classes(source.text):
            if is_public:
                return f"{name}.java"
    suffix = source.path.suffix.lower()
    if suffix not in language.extensions:
        suffix = language.extensions[0] if language.extensions else ""
    return language.file.replace("{extension}", suffix)


def _encoding_is_rejected(source: Source) -> bool:
    family = source.language.family
    if source.encoding == WITH_BOM:
        return family == "java"
    if source.encoding in ("CP949", "Latin-1", "Shift_JIS", "GBK"):
        declared = family == "python" and re.match(r"(?:.*\n)?[ \t]*#.*coding[:=]", source.text)
        return family in ("python", "java", "go", "rust") and not declared
    return source.encoding == "UTF-16"


def _choose_language(path: Path, text: str, languages: Languages, key: str | None) -> Language:
    place = str(path)
    if key is None and (found := _directive(text, "language", r"[\w+#-]*")):
        place, key = f"{path}:{found[0]}", found[1]
    if key is not None:
        for language in languages.values():
            if key.lower() in (language.key.lower(), language.name.lower()):
                return language
        raise UsageError(f"{place}: unknown language {key!r}; use one of {', '.join(languages)}")
    if by_extension := language_for(path, languages):
        return by_extension
    known = " ".join(suffix for each in languages.values() for suffix in each.extensions)
    problem = f"unknown extension {path.suffix}" if path.suffix else "no extension"
    raise UsageError(f"{path}: {problem}; the known ones are {known} (languages.toml adds more)")


def _directive(text: str, word: str, value: str) -> tuple[int, str] | None:
    """The line number and value of `judge: WORD VALUE` near the top."""
    for number, line in enumerate(text.split("\n", HEADER_LINES)[:HEADER_LINES], 1):
        if match := re.search(rf"\bjudge:\s*{word}\b[:\s]*({value})", line, re.IGNORECASE):
            return number, match[1]
    return None


def own_modules(source: Source) -> set[str]:
    """The names under which a Python program can import its companions."""
    return {name.partition("/")[0].removesuffix(".py") for name, _ in source.companions}


def with_copies(source: Source, companions: dict[str, bytes], originals: dict[str, Path]) -> Source:
    return replace(
        source,
        companions=tuple(companions.items()),
        libraries=tuple(originals.values()),
        originals=tuple(originals.items()),
    )


def own_files(source: Source) -> dict[str, Source]:
    """The source and the libraries that are copied for it, by their names in a build."""
    copies = dict(source.companions)
    libraries = {
        name: replace(source, path=path, text=copies[name].decode(errors="replace"))
        for name, path in source.originals
        if name in copies
    }
    return libraries | {built_name(source): source}


def source_line(source: Source, number: int, column: int = 0) -> SourceLine | None:
    """The column counts characters from 1. Without one, it is where the line's code starts."""
    lines = source.text.split("\n")
    if not 0 < number <= len(lines):
        return None
    text = lines[number - 1].rstrip()
    return SourceLine(number, text, source.path, column or len(text) - len(text.lstrip()) + 1)
