"""For each kind of runtime, the driver that takes the place of a program's own command."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import Struct

from judge.errors import JudgeError
from judge.model import Limits
from judge.process.backend import backend_name
from judge.programs.build import CompileError, Program, build
from judge.programs.caching import cache as builds
from judge.programs.languages import load_languages
from judge.programs.sources import Source
from judge.programs.warm import elf
from judge.values import replace

DRIVERS = Path(__file__).with_name("drivers")
# A young generation that fits the processor's cache, and the quick compiler only.
_JVM_OPTIONS = ("-Xmn8m", "-XX:TieredStopAtLevel=1")
_GRAFT_OPTIONS = (
    *("-DJUDGE_GRAFT", "-fpie", "-fno-stack-protector", "-ffreestanding", "-nostdlib", "-static"),
    "-Wl,-N,-e,judge_warm_enter,--build-id=none",
)
_TAKE_SEED = "import atexit, sys; sys.argv.append(input()); atexit.register(sys.argv.pop)\n"

Command = tuple[str, ...]


class WarmUnavailable(Exception):
    """This program needs fresh processes. The message says why, in a few words."""


class Driver(Struct, frozen=True):
    program: Program
    argv: Command


def can_run_warm(program: Program) -> bool:
    kind = program.source.language.warm
    is_possible = kind != "native" or backend_name() == "linux"
    return kind is not None and is_possible and not program.sanitized


def prepare_driver(program: Program, limits: Limits, *, isolated: bool = False) -> Driver:
    """`isolated` asks the Python driver for a child process per case."""
    if not can_run_warm(program):
        raise WarmUnavailable("it has no warm worker here")
    command = program.command(limits)
    kind = program.source.language.warm or ""
    if kind == "python":
        return Driver(program, _python_command(program, command, isolated))
    return Driver(program, _COMMANDS[kind](program, command))


def seed_driver(program: Program, limits: Limits) -> Driver:
    """For a generator: each case is its one argument, and its stdin is empty."""
    source = program.source
    if source.language.warm == "python":
        return prepare_driver(_built(replace(source, text=_TAKE_SEED + source.text), ()), limits)
    if source.language.warm != "native":
        raise WarmUnavailable("its warm worker takes no argument")
    return Driver(program, (*prepare_driver(program, limits).argv, "\1" * 16))


def _script_command(program: Program, command: Command, driver: str) -> Command:
    if Path(command[-1]).name != program.entry:
        raise WarmUnavailable("its run command does not end with the program")
    return (*command[:-1], str(DRIVERS / driver), command[-1])


def _python_command(program: Program, command: Command, isolated: bool) -> Command:
    from judge.programs.warm.python_analysis import analyse_python

    found = analyse_python(program.source)
    if (isolated or found.isolated) and not hasattr(os, "fork"):
        raise WarmUnavailable("each of its cases needs a process, and Windows cannot fork")
    traits = {
        "isolated": isolated or found.isolated,
        "stores-attributes": found.stores_attributes,
        "changes-streams": found.changes_streams,
    }
    return (
        *_script_command(program, command, "python_driver.py"),
        ",".join(name for name, holds in traits.items() if holds),
        ",".join(found.modules),
    )


def _node_command(program: Program, command: Command) -> Command:
    if program.entry.endswith(".mjs"):
        raise WarmUnavailable("it is not a CommonJS module")
    return _script_command(program, command, "node_driver.cjs")


def _jvm_command(program: Program, command: Command) -> Command:
    if len(command) < 4 or command[-3] not in ("-cp", "-classpath"):
        raise WarmUnavailable("its run command does not end with a class path and a class")
    java, *options, _, class_path, main = command
    driver = _build_driver("java", ("JudgeWarm.java", "JudgeProgram.java", "JudgeClassFile.java"))
    both = f"{driver.folder}{os.pathsep}{class_path}"
    return (java, *options, *_JVM_OPTIONS, "-cp", both, "JudgeWarm", class_path, main)


def _native_command(program: Program, command: Command) -> Command:
    binary = program.folder / program.entry
    if command[0] != str(binary):
        raise WarmUnavailable("its run command does not start with the program")
    return (str(_with_injected_server(binary) or _relinked(program)), *command[1:])


def _with_injected_server(binary: Path) -> Path | None:
    """A copy of a static program with the server added, which spares compiling it again."""
    content = binary.read_bytes()
    if not elf.can_inject_server(content):
        return None
    try:
        server = _build_driver("c", ("native_driver.c", "native_memory.h"), _GRAFT_OPTIONS)
    except WarmUnavailable:
        return None
    key = builds.cache_key("warm", str(binary), str(server.folder))
    if (entry := builds.find(key)) is None:
        patched = elf.inject_server(content, (server.folder / server.entry).read_bytes())
        entry = builds.store(key, {binary.name: (patched, True)}, {})
    return entry.folder / binary.name


def _relinked(program: Program) -> Path:
    companions = (*program.source.companions, *_files("native_driver.c", "native_memory.h"))
    source = replace(program.source, companions=companions)
    # The build compiles a companion by itself only if it is in the program's language.
    extra_args = () if ".c" in source.language.extensions else ("native_driver.c",)
    built = _built(source, extra_args)
    return built.folder / built.entry


@cache
def _files(*names: str) -> tuple[tuple[str, bytes], ...]:
    return tuple((name, (DRIVERS / name).read_bytes()) for name in names)


def _build_driver(key: str, names: tuple[str, ...], extra_args: Command = ()) -> Program:
    (name, text), *companions = _files(*names)
    language = load_languages()[key]
    source = Source(name, DRIVERS / name, text.decode(), language, companions=tuple(companions))
    return _built(source, extra_args)


def _built(source: Source, extra_args: Command) -> Program:
    try:
        built = build(source, extra_args=extra_args)
    except JudgeError as error:
        raise WarmUnavailable(f"its warm worker {error}") from None
    if isinstance(built, CompileError):
        raise WarmUnavailable("its warm worker does not compile")
    return built


_COMMANDS: dict[str, Callable[[Program, Command], Command]] = {
    "jvm": _jvm_command,
    "native": _native_command,
    "node": _node_command,
}
