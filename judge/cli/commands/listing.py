"""judge list"""

from typing import Annotated

from typer import Argument, Option

from judge.cli.flags import Json, Library, Testlib, complete_problem
from judge.errors import JudgeError, UsageError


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
    from judge.problems.find import load, locate, locate_id
    from judge.problems.library import find_library, remember_library
    from judge.problems.loaders import testcase_ac
    from judge.problems.workspace import find_workspace, problem_ids
    from judge.programs.languages import load_languages
    from judge.report.exports.json_report import emit
    from judge.report.terminal.listing import problem_object, show_problem, show_problems
    from judge.report.terminal.output import note, say

    if remember:
        if library is None:
            raise UsageError("--remember needs --library DIR")
        remember_library(library)
    workspace = find_workspace()
    languages = load_languages(workspace)
    if problem is not None:
        one = load(locate(problem, workspace, library), languages, testlib)
        if json:
            emit({"schema": 1, "problems": [problem_object(one)]})
        else:
            show_problem(one)
        return

    problems, broken = [], {}
    for id in problem_ids(workspace):
        try:
            problems.append(load(locate_id(id, workspace), languages, testlib))
        except JudgeError as error:
            broken[id] = str(error)
            note(f"{id} is left out: {error}")
    library = find_library(library)
    ids = testcase_ac.ids(library) if library else []
    if json:
        shelf = {"folder": str(library), "problems": ids} if library else None
        listed = [problem_object(each) for each in problems]
        emit({"schema": 1, "problems": listed, "broken": broken, "library": shelf})
        return
    show_problems(problems)
    if library:
        say(f"Problems in the library {library}: {len(ids):,}")
