"""judge list"""

from typing import Annotated

from typer import Argument, Option

from judge.cli.flags import Json, Library, Testlib, complete_problem
from judge.cli.output import print_json, tell
from judge.errors import UsageError
from judge.notices import Notice


def list_problems(
    problem: Annotated[
        str | None,
        Argument(metavar="PROBLEM", help="Show its variants.", autocompletion=complete_problem),
    ] = None,
    library: Library = None,
    remember: Annotated[bool, Option("--remember", help="Use this library from now on.")] = False,
    testlib: Testlib = None,
    json: Json = False,
) -> None:
    """Show the problems, or one problem's variants.

    \b
    Examples:
      judge list
      judge list 14923
      judge list --library ~/testcase-ac --remember
    """
    from judge.problems.assemble import Flags, assemble
    from judge.problems.find import load_all
    from judge.problems.library import find_library, remember_library
    from judge.problems.loaders import testcase_ac
    from judge.problems.workspace import find_workspace
    from judge.report.exports.json_report import problem_object
    from judge.report.terminal.listing import show_problem, show_problems
    from judge.report.terminal.output import say

    if remember:
        if library is None:
            raise UsageError("--remember needs --library DIR")
        remember_library(library)
    if problem is not None:
        one = assemble(problem, Flags(library=library, testlib=testlib)).problem
        if json:
            print_json(problems=[problem_object(one)])
        else:
            show_problem(one)
        return

    problems, broken = load_all(find_workspace(), testlib)
    for id, error in broken.items():
        tell(Notice("left out because", name=id, why=error))
    library = find_library(library)
    ids = testcase_ac.ids(library) if library else []
    if json:
        shelf = {"folder": str(library), "problems": ids} if library else None
        print_json(problems=list(map(problem_object, problems)), broken=broken, library=shelf)
        return
    show_problems(problems)
    if library:
        say(f"Problems in the library {library}: {len(ids):,}")
