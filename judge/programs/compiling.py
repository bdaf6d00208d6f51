"""The compiler's command line for a source, and the order in which its variants are tried."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from judge.model import Run
from judge.process.sandbox import Sandbox
from judge.programs import toolchain
from judge.programs.caching import cache, dependencies
from judge.programs.caching.precompiled import Precompiled, precompiled_for
from judge.programs.functions.harness import CPP_MAIN, PYTHON_MAIN
from judge.programs.languages import EDITION, Language
from judge.programs.sources import MIRROR, Source, built_name

BINARY = "program.exe" if sys.platform == "win32" else "program"
_UNKNOWN_LEVEL = re.compile(
    r"^(?!.*:\d+:).*error.*(?:not supported|invalid (?:flag|value)|unrecognized command"
    r"|unknown argument|`--edition` must be|edition \d+ is unstable)",
    re.MULTILINE,
)
# How Clang words it. With GCC, <algorithm> alone gives these functions.
_LACKS_GCC_HELPER = re.compile(
    r"(?:undeclared identifier|no member named|specialization) '(?:std::)?__(?:gcd|lg)\b"
)
_OUR_HEADERS = Path(__file__).with_name("include")
_STATIC_LAYOUT = f"-T{Path(__file__).with_name('static_layout.ld')}"


def first_that_builds(
    sandbox: Sandbox,
    source: Source,
    files: dict[str, bytes],
    folder: Path,
    flags: list[str],
    extra_args: tuple[str, ...],
) -> tuple[Run, str]:
    """Try the site's language level, its other one, then none, which keeps the site's error."""
    language, level = source.language, source.language.level

    def attempt(*more: str) -> Run:
        run = _compile(sandbox, language, files, folder, flags, (*extra_args, *more))
        if run.exit_code and _LACKS_GCC_HELPER.search(toolchain.tool_output(run)):
            helpers = ("-include", str(_OUR_HEADERS / "judge_gcc_helpers.h"))
            run = _compile(sandbox, language, files, folder, flags, (*extra_args, *more, *helpers))
        if has_failed(run):
            toolchain.raise_if_toolchain_failed(language, run, source.text)
        return run

    def has_failed(run: Run) -> bool:
        return bool(run.exit_code) and not run.stopped

    first = attempt(*level)
    if level and has_failed(first) and _UNKNOWN_LEVEL.search(toolchain.tool_output(first)):
        level, first = (), attempt()  # the compiler here is older than the site's, or another
    if not has_failed(first):
        return first, ""
    if language.retry and not has_failed(second := attempt(*level, *language.retry)):
        return second, ""
    if not level:
        return first, ""
    said = toolchain.tool_output(first).splitlines()
    return attempt(), next((line for line in said if "error" in line), "")


def _compile(
    sandbox: Sandbox,
    language: Language,
    files: dict[str, bytes],
    folder: Path,
    flags: Sequence[str],
    extra_args: Sequence[str] = (),
    is_probe: bool = False,
) -> Run:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    first, *others = files
    siblings = [
        name
        for name in others
        if PurePosixPath(name).suffix.lower() in language.extensions
        and not (first == CPP_MAIN and name == others[0])  # which it includes
        and not name.startswith(f"{MIRROR}/")
    ]
    values: dict[str, str | Sequence[str]] = {
        "python": sys.executable,
        # Python's compile step checks one file's syntax: the user's, and not the harness.
        "source": others[0] if first == PYTHON_MAIN else first,
        "sources": [first, *(f"./{name}" if name[0] in "-@" else name for name in siblings)],
        "binary": BINARY,
        "choices": flags,
    }
    if any("{tool_cache}" in word for word in language.compile):
        values["tool_cache"] = str(cache.tool_cache(language.key))
    argv = toolchain.expand(language.compile, values)
    if "{choices}" not in language.compile:  # a user's own command settles these for itself
        argv += [flag for flag in flags if flag in language.sanitize]
    if any(flag in language.sanitize for flag in flags):
        argv = [word for word in argv if word not in language.sanitize_drops]
    argv += extra_args
    for edition in [word for word in argv if word.startswith(EDITION)][:-1]:
        argv.remove(edition)
    if "-static" not in argv or any(word.startswith(("-fuse-ld", "-nostdlib")) for word in argv):
        argv = [word for word in argv if word != _STATIC_LAYOUT]
    if is_probe:
        return toolchain.run_tool(sandbox, language, argv, folder)
    if language.family == "c" and any(b"bits/stdc++.h" in text for text in files.values()):
        argv += ("-idirafter", str(_OUR_HEADERS))  # for a compiler that has none, as Apple's
    argv += dependencies.listing_arguments(language, toolchain.temporary_folder(sandbox))
    options = [word for word in argv if word not in ("-o", BINARY, *values["sources"])]
    is_one_file = all(name.startswith("judge_") for name in siblings)  # but for the judge's own
    headers = precompiled_for(language, files, options) if is_one_file else []
    return _run_compiler(sandbox, language, argv, folder, headers)


def _run_compiler(
    sandbox: Sandbox,
    language: Language,
    argv: Sequence[str],
    folder: Path,
    headers: Sequence[Precompiled],
) -> Run:
    """A failure is repeated the plain way, so that a damaged header can never cause a CE."""
    lists = toolchain.temporary_folder(sandbox)
    variables = dependencies.listing_variables(lists)
    reads = [(header, header.read_by_it()) for header in headers]
    run, ready = None, next(((header, read) for header, read in reads if read), None)
    if ready:
        run = toolchain.run_tool(sandbox, language, [*argv, *ready[0].arguments], folder, variables)
        if run.stopped or not run.exit_code:
            dependencies.add_listed(lists, ready[1])
    if run is None or (run.exit_code and not run.stopped):
        run = toolchain.run_tool(sandbox, language, argv, folder, variables)
        if ready and not (run.stopped or run.exit_code):  # so the header was at fault
            ready[0].discard()
    if reads and reads[0][1] is None and not (run.stopped or run.exit_code):
        reads[0][0].request()
    return run


def working_choices(sandbox: Sandbox, language: Language, identity: object) -> list[str]:
    """From each list of choices, the first flag that this toolchain takes."""
    if not language.choices or "{choices}" not in language.compile:
        return []
    key = cache.cache_key("choices", identity, _STATIC_LAYOUT)
    if known := cache.find(key):
        return list(known.facts)
    probe = built_name(Source("", Path(), language.probe, language))

    def works(flags: list[str]) -> bool:
        files = {probe: language.probe.encode()}
        run = _compile(sandbox, language, files, sandbox.scratch / "probe", flags, is_probe=True)
        if run.exit_code:
            toolchain.raise_if_toolchain_failed(language, run)
        return run.exit_code == 0

    choices = language.choices
    if sys.platform == "linux" and any("-static" in flags for flags in choices):
        choices = (*choices, (_STATIC_LAYOUT, ""))
    chosen = [flag for flags in choices for flag in flags[:1] if flag]
    if not works(chosen):
        if not works([]):
            raise toolchain.ToolchainFailure(
                f"the {language.name} compiler cannot build an empty program; see `judge doctor`"
            )
        chosen = []
        for flags in choices:
            flag = next((each for each in flags if not each or works([*chosen, each])), "")
            chosen += [flag] if flag else []
    cache.store(key, {}, dict.fromkeys(chosen, ""))
    return chosen
