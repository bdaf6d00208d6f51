"""Reading, building and calling a problem's checker, validators and other helper programs."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from judge.checkers import checktestdata, protocols
from judge.checkers.compare import compare, trim_lines
from judge.checkers.hooks import call_hook, load_hook
from judge.checkers.includes import NoTestlib, with_headers, with_modules
from judge.checkers.kinds import Checker, Comparison, Partial, Protocol, Tool
from judge.checkers.partial.comparing import first_mismatch
from judge.checkers.stand_in import HEADER, TESTLIB, uses_stand_in
from judge.errors import ProblemFailure, UsageError
from judge.lexing import scan
from judge.model import Result, Verdict
from judge.programs.build import CompileError, Program, build
from judge.programs.languages import Languages
from judge.programs.libraries.gather import require_set_up
from judge.programs.runner import Runner
from judge.programs.sources import Source, read_source
from judge.values import replace

Role = Literal["checker", "validator", "interactor"]

PROTOCOLS: tuple[Protocol, ...] = ("python", "testlib", "kattis", "cph")

_TESTLIB_WRONG, _TESTLIB_FAIL = 1, 3
_FUNCTIONS = {"checker": "check", "validator": "validate"}
_SIGNATURES = {"checker": "check(input, output, answer)", "validator": "validate(input)"}
# As an exit code: `exit(42)`, `return 42;`, `EXIT_AC = 42`, `#define AC 42`, `ok ? 42 : 43`.
_EXITS_42 = re.compile(
    r"(?i:exit\w*)\s*\([^\n]{0,80}\b42\b|\breturn\b[^\n;]{0,80}\b42\b[^\n;]{0,20};"
    r"|(?i:(?<![a-z])(?:ac|ok|accept\w*|exit\w*|valid\w*))(?:\s*=\s*|[ \t]+)42\b"
)


@dataclass(frozen=True)
class TrimmedChecker(Tool):
    """A checker that expects no blanks at the end of a line or of a file, not even a newline."""


def read_helper(
    path: Path, languages: Languages, *, testlib: Path | None = None, language: str | None = None
) -> Source:
    """A generator or tool, with the local headers or modules that it uses as companions."""
    return with_local_files(read_source(path, languages, language=language), testlib)


def read_validator(path: Path, languages: Languages, testlib: Path | None) -> Source:
    """Read a validator. If it needs testlib.h and there is none, it gets our stand-in."""
    try:
        return read_helper(path, languages, testlib=testlib)
    except NoTestlib:
        return read_helper(path, languages, testlib=HEADER)


def with_local_files(source: Source, testlib: Path | None = None) -> Source:
    if source.language.family == "c":
        return with_headers(source, testlib)
    return with_modules(source) if source.language.family == "python" else source


def read_tool(
    path: Path,
    role: Role,
    languages: Languages,
    *,
    protocol: str | None = None,
    testlib: Path | None = None,
) -> Tool:
    """Read a tool, and tell its protocol from its source unless that is given."""
    if role == "validator" and path.suffix.lower() == checktestdata.SUFFIX:
        return checktestdata.read_script(path, languages)
    if protocol == "cph" and role != "checker":  # CPH has only checkers
        protocol = None
    if role == "validator" and protocol != "kattis":
        source = read_validator(path, languages, testlib)
    else:
        source = read_helper(path, languages, testlib=testlib)
    chosen = next((known for known in PROTOCOLS if known == protocol), None)
    if protocol is not None and chosen is None:
        raise UsageError(f"unknown protocol {protocol!r}: choose testlib, kattis or cph")
    function, script = _python_shape(source, role)
    # --protocol is shared by all of a problem's tools, so a plain function ignores it.
    if function and (chosen == "python" or not script):
        return Tool(source, "python")
    if chosen == "python":
        need = f"define {_SIGNATURES[role]}" if role in _SIGNATURES else "be a program"
        raise UsageError(f"{path}: the python protocol does not fit, as the {role} must {need}")
    return Tool(source, chosen or _guess_protocol(source, role, function))


@lru_cache(maxsize=256)
def build_helper(source: Source) -> Program:
    require_set_up(source, source.path)
    # Without FOR_LINUX, testlib on Windows insists on CRLF.
    # A first run mostly waits for its header, which compiles sooner at -O1, and much sooner if
    # the functions that nothing calls may be dropped.
    quick = ("-DFOR_LINUX", "-O1", *(["-fwhole-program"] if _is_one_file(source) else []))
    built = build(source, extra_args=quick if uses_testlib(source) else ())
    if isinstance(built, CompileError) and uses_stand_in(source):
        raise UsageError(f"{NoTestlib(source.path)}. With judge's stand-in:\n{built.message}")
    if isinstance(built, CompileError):
        raise ProblemFailure(f"{source.path} does not compile:\n{built.message}")
    return built


def _is_one_file(source: Source) -> bool:
    return not any(Path(name).suffix in source.language.extensions for name, _ in source.companions)


def check(
    checker: Checker, runner: Runner, input: bytes, output: bytes, answer: bytes | None
) -> Result:
    """AC, WA or PE for an output. ProblemFailure if the checker fails.

    With no answer the output stands in for it, which can never get a right output refused.
    """
    is_own_answer, answer = answer is None, output if answer is None else answer
    if isinstance(checker, Partial):
        mismatch = first_mismatch(checker, input, output, answer)
        return Result(Verdict.WA, mismatch.reason) if mismatch else Result(Verdict.AC)
    if isinstance(checker, Comparison):
        return compare(checker, output, answer)
    if checker.protocol == "python":
        rejection = _ask_function(
            checker, "checker", input, output, None if is_own_answer else answer
        )
        return Result(Verdict.AC) if rejection is None else Result(Verdict.WA, rejection)
    if isinstance(checker, TrimmedChecker):
        output, answer = trim_lines(output), trim_lines(answer)
    kattis = checker.protocol == "kattis"
    files = {protocols.INPUT: input, protocols.ANSWER: answer}
    files |= {protocols.FEEDBACK: b""} if kattis else {protocols.OUTPUT: output}
    run = runner.run(
        build_helper(checker.source),
        output if kattis else b"",
        protocols.TOOL_LIMITS,
        args=protocols.arguments(checker),
        files=files,
        collect=protocols.MESSAGES if kattis else (),
    )
    if is_own_answer and not kattis and run.exit_code == _TESTLIB_FAIL and b"FAIL" in run.stderr:
        run = replace(run, exit_code=_TESTLIB_WRONG)  # it has read the answer first, and refused it
    return protocols.read_verdict(checker, "checker", run, runner.collected, input)


def validate(
    validator: Tool, runner: Runner, input: bytes, seconds: float = protocols.TOOL_LIMITS.seconds
) -> str | None:
    """Why the input is illegal, or None. ProblemFailure if the validator fails."""
    if validator.protocol == "python":
        return _ask_function(validator, "validator", input)
    program = build_helper(validator.source)
    if isinstance(validator, checktestdata.ScriptValidator):
        seconds += len(input) * checktestdata.SECONDS_PER_BYTE
    limits = replace(protocols.TOOL_LIMITS, seconds=seconds)
    rejections = []
    for args in (validator.args, *validator.other_args):
        run = runner.run(program, input, limits, args=args)
        if (rejection := protocols.read_rejection(validator, run, input)) is None:
            return None
        rejections.append(rejection)
    return rejections[0]


def _ask_function(tool: Tool, role: Role, input: bytes, *more: bytes | None) -> str | None:
    source, name = tool.source, _FUNCTIONS[role]
    function = getattr(load_hook(source), name, None)
    if not callable(function):
        raise ProblemFailure(f"{source.path} must define {_SIGNATURES[role]}")
    texts = [
        None if data is None else data.decode("utf-8", "replace").replace("\r\n", "\n")
        for data in (input, *more)
    ]
    if texts[-1] is None and not getattr(function, "accepts_no_answer", False):
        texts[-1] = texts[-2]  # the output stands in for the answer
    reply = call_hook(source, function, *texts, input=input)
    if reply is None or reply is True:
        return None
    if reply is False:
        return f"rejected by {source.name}"
    if isinstance(reply, str) and reply:
        return reply
    # 0, 1, "" or a pair could mean either, and a guess could be a wrong verdict.
    raise ProblemFailure(
        f"{source.path}: {name}() returned {repr(reply)[:80]}, not None, True, False or a message",
        input,
    )


def _python_shape(source: Source, role: Role) -> tuple[bool, bool]:
    """Whether the source defines the role's function, and whether it also acts like a program."""
    if source.language.family != "python" or role not in _FUNCTIONS:
        return False, False
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError) as error:
        line, what = getattr(error, "lineno", 1), getattr(error, "msg", error)
        place = f"{source.path}:{line or 1}:{getattr(error, 'offset', 1) or 1}"
        raise ProblemFailure(
            f"{source.path} does not compile:\n{place}: SyntaxError: {what}"
        ) from None
    function = any(
        isinstance(node, ast.FunctionDef) and node.name == _FUNCTIONS[role] for node in tree.body
    )
    # A program may have a helper of that name, whose None must not be taken for acceptance.
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
    return function, bool(used & {"exit", "_exit", "SystemExit", "argv", "stdin"})


def _guess_protocol(source: Source, role: Role, function: bool) -> Protocol:
    companions = dict(source.companions)
    if uses_testlib(source):
        # DOMjudge's edition of the header speaks the Kattis protocol.
        adapted = re.search(rb"define\s+OK_EXIT_CODE\s+42\b", companions[TESTLIB])
        return "kattis" if adapted else "testlib"
    texts = [source.text, *(data.decode("utf-8", "replace") for data in companions.values())]
    if any(_EXITS_42.search(text) for text in texts):
        return "kattis"
    if function and _runs_only_as_main(source, role):
        return "python"
    options = "pass --protocol testlib (exit code 0 accepts) or --protocol kattis (42 accepts)"
    if source.language.family == "python" and role in _SIGNATURES:
        options += f", or only define {_SIGNATURES[role]}"
    raise UsageError(f"cannot tell how the {role} {source.path} gives its verdict: {options}")


def _runs_only_as_main(source: Source, role: Role) -> bool:
    """A function that returns its verdict, with a `__main__` block for trying it by hand."""
    tree = ast.parse(source.text)
    tree.body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.If) and "__main__" in ast.unparse(node.test))
    ]
    return _python_shape(replace(source, text=ast.unparse(tree)), role) == (True, False)


def may_read_answer(checker: Tool) -> bool:
    """Whether the checker may read the answer. Only a function's or a testlib source can tell."""
    if checker.protocol == "cph":
        return False
    code = scan(checker.source.text, checker.source.language.family).code
    if checker.protocol == "python":
        if "judge.checking" in code:  # it compares what it returns, if that is anything
            return re.search(r"(?m)^[^#\n]*\breturn[ \t]+\S", checker.source.text) is not None
        named = re.search(r"def\s+check\s*\([^,]*,[^,]*,\s*(\w+)", code)
        return named is None or len(re.findall(rf"\b{named[1]}\b", code)) > 1
    return not uses_testlib(checker.source) or re.search(r"\bans\b", code) is not None


def uses_testlib(source: Source) -> bool:
    return source.language.family == "c" and any(name == TESTLIB for name, _ in source.companions)
