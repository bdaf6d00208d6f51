"""Errors that end a command with one message and no traceback."""

from collections.abc import Sequence

from judge.notices import Notice


class JudgeError(Exception):
    """Base of every error that `judge` raises on purpose."""

    exit_code = 2


class UsageError(JudgeError):
    """The call or a problem file is wrong."""


class NothingToJudge(UsageError):
    """No solution is left. The notes name the files that were left out, and why."""

    def __init__(self, message: str, notes: Sequence[Notice] = ()) -> None:
        super().__init__(message)
        self.notes = notes


class ProblemFailure(JudgeError):
    """The reference, a generator or the checker failed. Never the solution's fault."""

    exit_code = 3

    def __init__(self, message: str, input: bytes | None = None) -> None:
        super().__init__(message)
        self.input = input
