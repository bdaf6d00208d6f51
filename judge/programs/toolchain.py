"""Running compilers under limits, and telling a compile error from a broken toolchain."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from judge.errors import JudgeError, UsageError
from judge.model import Limits, Run
from judge.process.backend import open_sandbox
from judge.process.capture import capture
from judge.process.sandbox import Launch, Sandbox
from judge.programs.caching.cache import tool_cache
from judge.programs.languages import PLACEHOLDER, Language, missing_toolchain

# What toolchains and their version managers need in order to find themselves.
_INHERITED = (
    *("PATH", "HOME", "LD_LIBRARY_PATH", "JAVA_HOME", "GOROOT", "SDKROOT", "DEVELOPER_DIR"),
    *("RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "RUSTUP_AUTO_INSTALL", "CARGO_HOME", "PYENV_ROOT"),
    *("CONDA_PREFIX", "KOTLIN_HOME", "VOLTA_HOME", "ASDF_DATA_DIR", "MISE_DATA_DIR"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT", "USERPROFILE", "LOCALAPPDATA"),
    *("APPDATA", "PYTHONUSERBASE", "GOPATH", "GOMODCACHE"),
)
_INHERITED_BY_COMPILERS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_ACCIDENT = re.compile(
    r"^.*?([Nn]o space left on device|[Dd]isk quota exceeded|[Rr]ead-only file system"
    r"|Input/output error|[Cc]annot allocate memory|[Rr]esource temporarily unavailable"
    r"|(?:Killed|Terminated) signal terminated|terminated with signal|signal: (?:killed|9)"
    r"|cannot execute .(?:cc1|as|ld)|linker `\w+` not found|error while loading shared libraries"
    r"|rustup could not choose|toolchain .* is not installed|Unable to locate a Java Runtime"
    r"|Error occurred during initialization of VM|insufficient memory for the Java Runtime"
    r"|offline mode|but --offline was specified|module lookup disabled|missing go.sum entry"
    r"|cannot find \S*(?:asan|ubsan)|xcrun: error).*",
    re.MULTILINE,
)


class ToolchainFailure(JudgeError):
    """A compiler failed for a reason that is not in the source. Never cached, and never CE."""


def minimal_environment(temporary: Path) -> dict[str, str]:
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return env | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary)) | {"LANG": _LOCALE}


def search_paths() -> dict[str, str]:
    """Where the user has compilers look for headers and libraries. Builds run in another folder."""
    return {
        name: os.pathsep.join(map(os.path.abspath, filter(None, value.split(os.pathsep))))
        for name in _INHERITED_BY_COMPILERS
        if (value := os.environ.get(name))
    }


def environment_key() -> dict[str, str]:
    """The variables that can change a build. PATH counts only by the tools that it leads to."""
    names = (name for name in _INHERITED if name in os.environ and name != "PATH")
    return {name: os.environ[name] for name in names} | search_paths()


def expand(words: Iterable[str], values: Mapping[str, str | Sequence[str]]) -> list[str]:
    """Fill in placeholders. One that stands for a list becomes that many words."""

    def text(match: re.Match[str]) -> str:
        value = values[match[1]]
        return value if isinstance(value, str) else " ".join(value)

    expanded: list[str] = []
    for word in words:
        whole = PLACEHOLDER.fullmatch(word)
        if whole and not isinstance(values[whole[1]], str):
            expanded += values[whole[1]]
        else:
            expanded.append(PLACEHOLDER.sub(text, word))
    return expanded


def locate_tools(language: Language) -> dict[str, str]:
    paths = {tool: shutil.which(tool) for tool in language.tools}
    if None in paths.values():
        raise UsageError(f"{language.name} {missing_toolchain(language)}")
    return {tool: os.path.abspath(path) for tool, path in paths.items() if path}


def fingerprint(tools: Iterable[str]) -> list[tuple[str, int, int]]:
    """A key that changes when a toolchain does, and costs no process."""
    stats = {os.path.realpath(tool): os.stat(tool) for tool in tools}
    return [(path, stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()]


def temporary_folder(sandbox: Sandbox) -> Path:
    """A tool may write here, besides the folder that it runs in."""
    (sandbox.scratch / "tmp").mkdir(exist_ok=True)
    return sandbox.scratch / "tmp"


def run_tool(
    sandbox: Sandbox,
    language: Language,
    argv: Sequence[str],
    folder: Path,
    variables: Mapping[str, str] | None = None,
    also_writes: Path | None = None,
) -> Run:
    temporary = temporary_folder(sandbox)
    env = minimal_environment(temporary) | search_paths() | {"CCACHE_DISABLE": "1"}
    env |= variables or {}
    writable = [temporary, *filter(None, [also_writes])]
    for name, value in language.compile_env.items():
        if "{tool_cache}" in value:
            writable.append(tool_cache(language.key))
        env[name] = value.replace("{tool_cache}", str(writable[-1]))
    limits = Limits(language.compile_seconds, language.compile_memory_mb, output_mb=512)
    launch = Launch(
        tuple(argv),
        folder,
        env,
        limits,
        poll_seconds=0.03,
        is_measured=False,
        writable=tuple(writable),
    )
    return capture(sandbox, launch)


def tool_output(run: Run) -> str:
    return (run.stderr + run.stdout[:65536]).decode(errors="replace").replace("\r\n", "\n").strip()


def raise_if_toolchain_failed(language: Language, run: Run, source_text: str = "") -> None:
    """Raise if a failed compiler was killed, ran out of disk or is not properly installed."""
    output = tool_output(run)
    # Compilers quote the source, which can say anything.
    if found := [each for each in _ACCIDENT.finditer(output) if each[1] not in source_text]:
        reason = found[0][0].strip()
        if re.search("offline|lookup disabled|go.sum", found[0][1]):
            reason = "a dependency has not been fetched: run `cargo fetch` or `go mod download`"
    elif run.exit_code < 0 or run.exit_code in (126, 127, 128 + 9, 128 + 15) or not output:
        how = f"signal {-run.exit_code}" if run.exit_code < 0 else f"exit code {run.exit_code}"
        reason = f"it ended with {how}. {output[-300:]}".strip()
    else:
        return
    raise ToolchainFailure(f"the {language.name} compiler failed, not the source: {reason}")


def toolchain_version(language: Language) -> str:
    """The toolchain's own line about its version; empty if it is missing or gives none."""
    command = language.version_command or (*language.tools[:1], "--version")
    if missing_toolchain(language) or len(command) < 2:
        return ""
    with closing(open_sandbox()) as sandbox:
        run = run_tool(
            sandbox, language, expand(command, {"python": sys.executable}), sandbox.scratch
        )
    lines = [line for line in tool_output(run).splitlines() if re.search(r"\d\.\d|\d\d", line)]
    named = [line for line in lines if language.name.lower() in line.lower()]
    if run.exit_code or not lines:
        return ""
    return (named or lines)[0].removeprefix("info: ").strip("[] ")
