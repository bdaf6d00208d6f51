"""How testlib, Kattis and CPH programs are called, and what their exit codes mean."""

import re
import signal
from collections.abc import Mapping

from judge.checkers.kinds import Tool
from judge.errors import ProblemFailure
from judge.model import Limits, Result, Run, Verdict
from judge.programs.crashes import places_text
from judge.programs.verdicts import run_verdict

TOOL_LIMITS = Limits(seconds=30, memory_mb=2048)

# Names in the tool's scratch folder.
INPUT, OUTPUT, ANSWER, FEEDBACK = "case.in", "case.out", "case.ans", "feedback/"
MESSAGES = tuple(f"{FEEDBACK}{name}.txt" for name in ("judgeerror", "judgemessage", "teammessage"))

_VERDICTS = {
    "testlib": {0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
    "kattis": {42: Verdict.AC, 43: Verdict.WA},
}
_LEGAL_INPUT = {"testlib": 0, "kattis": 42}
_MAX_MESSAGE = 1000

# An uncaught error exits with 1 or 2 in Python, Java, Node and Go, as a testlib verdict does.
_UNCAUGHT = re.compile(
    rb"^(?:Traceback \(most recent call last\)|Exception in thread |Node\.js v\d|goroutine \d+ \[)",
    re.M,
)
# Validators may reject by raising, but no input is to blame for these.
_BROKEN = re.compile(
    rb"^(?:ModuleNotFound|Import|Name|Syntax|Reference|Memory)Error\b"
    rb"|java\.lang\.(?:NoClassDefFound|OutOfMemory)Error",
    re.M,
)


def arguments(tool: Tool) -> tuple[str, ...]:
    """A checker's or interactor's arguments.

    A testlib interactor writes OUTPUT, a checker reads it.
    """
    if tool.protocol == "cph":
        return INPUT, OUTPUT
    files = (INPUT, ANSWER, FEEDBACK) if tool.protocol == "kattis" else (INPUT, OUTPUT, ANSWER)
    return (*files, *tool.args)


def read_verdict(
    tool: Tool, role: str, run: Run, feedback: Mapping[str, bytes], input: bytes
) -> Result:
    """What a checker or an interactor decided. ProblemFailure if it decided nothing."""
    message = _message(*(feedback.get(name, b"") for name in MESSAGES)) or _message(run.stderr)
    if tool.protocol == "cph":
        return _cph_verdict(tool, run, input)
    verdict = _VERDICTS[tool.protocol].get(run.exit_code)
    testlib = tool.protocol == "testlib"
    if run.stopped or run.exit_code < 0 or (testlib and _UNCAUGHT.search(run.stderr)):
        raise _crash(tool, role, run, input)
    if testlib and (run.exit_code == 7 or message.startswith("partially correct")):
        raise _failure(tool, role, "gave a score, which is not supported", message, input)
    if testlib and run.exit_code == 3:
        raise _failure(tool, role, "reports a fault in itself or in the answer", message, input)
    if verdict is None:
        raise _unknown_code(tool, role, run, message, input)
    if verdict is Verdict.AC:
        return Result(verdict)
    message = re.sub(r"^wrong (?:answer|output format) ", "", message) if testlib else message
    return Result(verdict, message or _message(run.stdout) or f"rejected by the {role}")


def _cph_verdict(tool: Tool, run: Run, input: bytes) -> Result:
    """Any exit code but 0 rejects, and so does an error that a malformed output can cause."""
    if run.stopped or run.exit_code < 0 or (run.exit_code and _BROKEN.search(run.stderr)):
        raise _crash(tool, "checker", run, input)
    if run.exit_code == 0:
        return Result(Verdict.AC)
    if _UNCAUGHT.search(run.stderr):
        reason = run_verdict(run, TOOL_LIMITS, tool.source).reason
        return Result(Verdict.WA, f"rejected by the checker: {reason}")
    return Result(Verdict.WA, _message(run.stderr, run.stdout) or "rejected by the checker")


def read_rejection(tool: Tool, run: Run, input: bytes) -> str | None:
    """Why a validator refused the input, or None. ProblemFailure if it broke instead."""
    failed_assert = run.exit_code == -signal.SIGABRT and b"ssertion" in run.stderr
    if run.stopped or (run.exit_code < 0 and not failed_assert):
        raise _crash(tool, "validator", run, input)
    if run.exit_code == _LEGAL_INPUT[tool.protocol]:
        return None
    if _BROKEN.search(run.stderr):
        raise _crash(tool, "validator", run, input)
    message = _message(run.stderr) or _message(run.stdout)
    if run.exit_code in _LEGAL_INPUT.values():  # the other protocol's way to say yes
        raise _unknown_code(tool, "validator", run, message, input)
    if _UNCAUGHT.search(run.stderr):
        message = run_verdict(run, TOOL_LIMITS, tool.source).reason
    return message.removeprefix("FAIL ") or f"{tool.source.name} exited with {run.exit_code}"


def _message(*parts: bytes) -> str:
    text = " ".join(
        b" ".join(part[: 4 * _MAX_MESSAGE] for part in parts).decode(errors="replace").split()
    )
    text = "".join(c if c.isprintable() else "?" for c in text)
    return text if len(text) <= _MAX_MESSAGE else text[:_MAX_MESSAGE] + "..."


def _crash(tool: Tool, role: str, run: Run, input: bytes) -> ProblemFailure:
    result = run_verdict(run, TOOL_LIMITS, tool.source)
    detail = result.reason or _message(run.stderr)
    return _failure(tool, role, "failed", detail + places_text(result), input)


def _unknown_code(tool: Tool, role: str, run: Run, message: str, input: bytes) -> ProblemFailure:
    what = f"exited with {run.exit_code}, which is no verdict in the {tool.protocol} protocol"
    if _UNCAUGHT.search(run.stderr):
        return _crash(tool, role, run, input)
    return _failure(tool, role, what, message, input)


def _failure(tool: Tool, role: str, what: str, detail: str, input: bytes) -> ProblemFailure:
    message = f"the {role} {tool.source.path} {what}"
    return ProblemFailure(f"{message}: {detail}" if detail else message, input)
