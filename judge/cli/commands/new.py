"""judge new"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli.flags import Json, between
from judge.cli.output import print_json, tell
from judge.errors import UsageError
from judge.notices import Notice


def new(
    id: Annotated[str | None, Argument(metavar="ID", help="The new problem's name.")] = None,
    listen: Annotated[
        bool, Option("--listen", help="Take samples and limits from Competitive Companion.")
    ] = False,
    port: Annotated[
        int | None, Option(metavar="N", callback=between(0, 65535), help="The port to listen on.")
    ] = None,
    json: Json = False,
) -> None:
    """Start a problem in generators/ID/ and solutions/ID/.

    \b
    Examples:
      judge new largest-gap
      judge new --listen
    """
    from judge.problems.scaffold import write_example
    from judge.problems.workspace import find_workspace
    from judge.report.terminal.output import say

    if (id is None) != listen:
        raise UsageError("name the new problem, or pass --listen, but not both")
    if port is not None and not listen:
        raise UsageError("--port needs --listen")
    workspace = find_workspace()
    made = _receive(workspace, port) if id is None else [(id, write_example(workspace, id))]
    problems = []
    for name, files in made:
        problems.append({"id": name, "files": [str(file) for file in files]})
        hint = f"judge test {name} FILE" if listen else f"judge stress {name}"
        if not json:
            say("\n".join([*(f"Wrote {file}" for file in files), f"Next: {hint}"]))
    if json:
        print_json(problems=problems)


def _receive(workspace: Path, port: int | None) -> Iterator[tuple[str, list[Path]]]:
    from judge.problems.loaders.companion import listen
    from judge.problems.scaffold import write_received

    for received in listen(port, lambda port: tell(Notice("listening", port=port))):
        yield write_received(workspace, received)
