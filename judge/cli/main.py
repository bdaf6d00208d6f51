"""The `judge` command."""

import os
import sys
from collections.abc import Collection
from importlib import import_module
from typing import Annotated, NoReturn

from typer import Context, Exit, Option, Typer

from judge import __version__
from judge.cli.exits import INTERRUPTED, crash, exit_process, fail, prepare_process, with_exit_codes
from judge.cli.option_groups import Debug, with_groups
from judge.errors import UsageError

# Each command's module in commands/, its function there, and its line in the list of commands.
COMMANDS = {
    "run": ("run", "run", "Run a file once, and show its output, time and memory."),
    "test": ("test", "test", "Run the samples, and the inputs that failed before."),
    "stress": ("stress", "stress", "Search for a small input that breaks a solution."),
    "bench": ("bench", "bench", "Rank solutions by their time on large inputs."),
    "shrink": ("shrink", "shrink", "Shrink a failing input that you already have."),
    "add": ("add", "add", "Add a solution to a problem, and try to break it."),
    "gen": ("gen", "gen", "Print one generated input."),
    "export": ("export", "export", "Write a test set that breaks wrong solutions."),
    "format": ("format", "print_format", "Print the input format and constraints."),
    "checker": ("checker", "print_checker", "Print a Python checker to fill in."),
    "new": ("new", "new", "Start a problem in generators/ID/ and solutions/ID/."),
    "list": ("listing", "list_problems", "Show the problems and files, or search the library."),
    "doctor": ("doctor", "doctor", "Check which languages and limits work on this machine."),
}


def make_app(words: Collection[str] = COMMANDS) -> Typer:
    """A command is imported only if it is among the words. The others are merely listed."""
    app = Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(judge)
    for name, (module, function, summary) in COMMANDS.items():
        register = app.command(name, short_help=summary)
        if name in words:
            command = getattr(import_module(f"judge.cli.commands.{module}"), function)
            register(with_exit_codes(with_groups(command)))
        else:
            register(lambda: None)
    return app


def judge(
    context: Context,
    version: Annotated[bool, Option("--version", help="Show the version and exit.")] = False,
    debug: Debug = False,
) -> None:
    """Find the smallest input that breaks a solution.

    \b
    Examples:
      judge test mine.py --statement task.html
      judge stress mine.py --statement task.html --against brute.py
      judge run mine.py 1.in

    task.html is the problem's page, saved from your browser. brute.py is the reference: a correct
    solution, however slow.

    \b
    Exit codes:
      0    no solution failed, except those that are meant to
      1    a solution failed, or one that is meant to fail passed
      2    the command or one of the problem's files is wrong
      3    the reference, a generator or the checker failed, or too little was compared
      4    judge itself failed
      130  interrupted
    """
    if version or context.invoked_subcommand is None:
        from judge.report.terminal.output import say

        say(f"judge {__version__}" if version else context.get_help())
        raise Exit(0 if version else UsageError.exit_code)


def main() -> NoReturn:
    prepare_process()
    try:
        app = make_app(COMMANDS if "_JUDGE_COMPLETE" in os.environ else sys.argv)
        code = app(prog_name="judge", standalone_mode=False)
    except KeyboardInterrupt:
        code = INTERRUPTED
    except Exception as error:
        # The parser's errors are Click's classes, or in newer versions Typer's private copies.
        if not hasattr(error, "format_message"):
            exit_process(crash(error, as_json="--json" in sys.argv, debug="--debug" in sys.argv))
        called = getattr(getattr(error, "ctx", None), "command_path", "judge")
        message = f"{error.format_message()}\nSee `{called} --help`."
        code = fail(UsageError(message), as_json="--json" in sys.argv)
    exit_process(code or 0)
