"""A file that is named with no options is judged as it was the last time."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.cli.flags import ProblemFlags, RunFlags
from judge.cli.output import tell
from judge.errors import UsageError
from judge.notices import Notice

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled
    from judge.problems.loaders.suites.remembered import Call

_INPUTS = ("statement", "description", "format", "gen", "tests", "validator")
_COMPARING = ("compare", "tolerance", "checker")
# The seed is left out, so that each run searches anew.
_OF_THE_SEARCH = ("time", "cases", "stage", "cold", "sanitize")


@dataclass(frozen=True)
class Request:
    """What a command was asked to judge, and how."""

    command: str
    name: str  # a problem, or the first solution
    paths: Sequence[Path] = ()
    flags: ProblemFlags = field(default_factory=ProblemFlags)
    run: RunFlags = field(default_factory=RunFlags)


def recalled(request: Request) -> Request:
    """With what was remembered of its file, unless it says itself where the inputs come from."""
    given = _set(request.flags)
    # A search needs inputs, so a reference alone is an addition to what it had.
    is_complete = any(key in given for key in _INPUTS) or (
        "against" in given and request.command != "stress"
    )
    if is_complete or (call := last_call(Path(request.name), request.command)) is None:
        return request
    options = {
        key: value
        for key, value in call.options.items()
        if key not in {**given, **_set(request.run)}
    }
    if any(key in given for key in _COMPARING):
        options = {key: value for key, value in options.items() if key not in _COMPARING}
    if {"time", "cases"} & {*_set(request.run)}:
        options = {key: value for key, value in options.items() if key not in ("time", "cases")}
    tell(Notice("options reused", options=as_command_line(replace(call, options=options))))
    if "where" in given and "where" in call.options:
        options["where"] = f"{call.options['where']}\n{given['where']}"
    flags, run = _with(request.flags, options), _with(request.run, options)
    if call.problem is None:
        return replace(request, flags=flags, run=run)
    return Request(request.command, call.problem, [Path(request.name), *request.paths], flags, run)


def last_call(file: Path, command: str) -> "Call | None":
    """A search is repeated as it was. Other commands take its problem, and add their own."""
    if not os.path.isfile(file):
        return None
    from judge.problems.loaders.suites.remembered import Call, calls_of
    from judge.problems.workspace import find_workspace

    if not (calls := calls_of(find_workspace(), file)):
        return None
    own, base = calls.get(command), calls.get("stress") or [*calls.values()][-1]
    inherited = {key: value for key, value in base.options.items() if key not in _OF_THE_SEARCH}
    if own and any(key in own.options for key in _COMPARING):
        inherited = {key: value for key, value in inherited.items() if key not in _COMPARING}
    return Call(base.problem, inherited | (own.options if own else {}))


def keep(request: Request, assembled: "Assembled") -> None:
    """For each file that was named. A workspace that cannot be written to remembers nothing."""
    from judge.problems.loaders.suites.remembered import Call, remember
    from judge.problems.store import save_pasted
    from judge.problems.workspace import find_workspace

    options = _set(request.flags)
    options |= {key: value for key, value in _set(request.run).items() if key in _OF_THE_SEARCH}
    named = [*request.paths, *([] if assembled.name else [Path(request.name)])]
    with suppress(OSError):
        if (text := assembled.flags.pasted) is not None and assembled.store:
            key = "statement" if "statement" in options else "description"
            options[key] = save_pasted(assembled.store, text)
        for file in filter(os.path.isfile, named) if assembled.name or _set(request.flags) else ():
            try:
                remember(find_workspace(), file, request.command, Call(assembled.name, options))
            except UsageError as error:
                tell(Notice("unreadable file", error=str(error)))


def as_command_line(call: "Call") -> str:
    from judge.cli.replay import option_words
    from judge.cli.shells import command_line

    words = [word for key, value in call.options.items() for word in option_words(key, value)]
    return command_line([*filter(None, [call.problem]), *words])


def _set(group: ProblemFlags | RunFlags) -> dict[str, Any]:
    given = vars(group).items()
    return {key: value for key, value in given if value not in (None, []) and value is not False}


def _with(group: Any, options: Mapping[str, Any]) -> Any:
    return replace(group, **{f.name: options[f.name] for f in fields(group) if f.name in options})
