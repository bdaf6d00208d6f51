"""Building and timing a program as its online judge does.

What the user's languages.toml has changed is theirs, and stays.
"""

import ast
import re
import warnings

from judge.lexing import scan
from judge.programs.languages import (
    EDITION,
    Language,
    Languages,
    load_languages,
    missing_toolchain,
)
from judge.programs.sites.profiles import LanguageRules, Site, sites
from judge.programs.sources import Source, declares_language
from judge.values import replace

_USUAL_DEFINE = re.compile(r"(-D|-d:)(?:ONLINE_JUDGE|BOJ)(?:=1)?")
_OLDEST_PYPY = (3, 9)  # the level of the PyPy that common systems install
_NEWER_LIBRARY = re.compile(
    r"\b(?:bit_count|pairwise|batched|cbrt|exp2|sumprod|Self|TypeAlias)\b|\.total\(\)"
    r"|\b(?:strict|slots|kw_only) *=|\b(?:bisect|insort)\w*\(.{0,200}\bkey *="
    r"|\| *None\b|(?::|->) *(?:int|str|float|list|tuple)\b[][\w, ]{0,40}\|"
)


def as_solution(source: Source, site: Site) -> Source:
    language = _with_options(source.language, site, keeps_defines=False)
    usual, rules = load_languages().get(language.key, language), _rules(site, language)
    changes: dict[str, object] = {"stack_mb": rules.stack_mb} if rules.stack_mb else {}
    if not site.allowances:
        changes |= {"time": rules.time, "memory": (1, 0)}
    for key, value in changes.items():
        if getattr(language, key) == getattr(usual, key):
            language = replace(language, **{key: value})  # type: ignore[arg-type]
    return replace(source, language=replace(language, level=_usable(rules.level, language)))


def as_reference(source: Source, site: Site) -> Source:
    """A reference gets all that the site gives a program, and none of its restrictions."""
    language = _with_options(source.language, site, keeps_defines=True)
    edition = tuple(flag for flag in _rules(site, language).level if flag.startswith(EDITION))
    retry = language.retry or _usable(edition, language)
    return replace(source, language=replace(language, retry=retry))


def on_sites_python(source: Source, site: Site, languages: Languages) -> Source:
    """The source for PyPy, if that is the site's Python and the one here should run it too."""
    language, pypy = source.language, languages["pypy"]
    if not site.python_is_pypy or language.key != "python" or declares_language(source):
        return source
    if language.run != load_languages()["python"].run or missing_toolchain(pypy):
        return source
    if packages_used(source) or _needs_newer_python(source.text):
        return source
    return replace(source, language=pypy)


def packages_used(source: Source) -> set[str]:
    """The packages that a source uses, among those that some site offers."""
    family = source.language.family
    if family not in ("c", "python"):
        return set()
    wanted = r"#\s*include\s*[<\"](\w+)/" if family == "c" else r"^[ \t]*(?:import|from)\s+(\w+)"
    used = re.findall(wanted, scan(source.text, family).uncommented, re.MULTILINE)
    return {package for each in sites().values() for package in each.packages} & {*used}


def _needs_newer_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text, feature_version=_OLDEST_PYPY)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    return bool(_NEWER_LIBRARY.search(scan(text, "python").code))


def _rules(site: Site, language: Language) -> LanguageRules:
    return site.languages.get(language.key, LanguageRules())


def _with_options(language: Language, site: Site, keeps_defines: bool) -> Language:
    rules = _rules(site, language)
    ones = tuple(f"{name}=1" for name in site.defines)
    properties = ones if site.properties is None else site.properties
    return replace(
        language,
        compile=_with_defines(language.compile, site.defines, keeps_defines),
        run=_with_defines(language.run, properties, keeps_defines),
        flags=(*rules.flags, *language.flags),
        choices=(*language.choices, *((flag, "") for flag in rules.choices)),
        retry=language.retry or _usable(rules.retry, language),
        is_for_windows=site.windows,
        env={**rules.env, **language.env},
    )


def _usable(flags: tuple[str, ...], language: Language) -> tuple[str, ...]:
    """Cargo, or a user's own command, names the edition in a way that no flag can replace."""
    has_edition = any(word.startswith(EDITION) for word in language.compile)
    return tuple(flag for flag in flags if has_edition or not flag.startswith(EDITION))


def _with_defines(words: tuple[str, ...], defines: tuple[str, ...], keeps: bool) -> tuple[str, ...]:
    """The site's defines go where the usual ones stood. With `keeps`, they only add to those."""
    usual = [found for found in map(_USUAL_DEFINE.fullmatch, words) if found]
    if not usual:
        return words
    place = words.index(usual[0][0])
    its = [*(found[0] for found in usual if keeps), *(usual[0][1] + each for each in defines)]
    by_name = {word.partition("=")[0]: word for word in its}
    rest = (word for word in words[place:] if not _USUAL_DEFINE.fullmatch(word))
    return (*words[:place], *by_name.values(), *rest)
