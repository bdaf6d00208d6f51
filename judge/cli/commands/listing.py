"""judge list"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli.flags import Json, Library, Testlib, complete_problem
from judge.cli.output import print_json, print_notice
from judge.cli.remembered.recall import as_command_line
from judge.errors import UsageError
from judge.notices import Notice


def list_problems(
    problem: Annotated[
        str | None,
        Argument(
            metavar="PROBLEM",
            help="Show its solutions. Other text is looked for in the library's ids and titles.",
            autocompletion=complete_problem,
        ),
    ] = None,
    library: Library = None,
    remember: Annotated[bool, Option("--remember", help="Use this library from now on.")] = False,
    testlib: Testlib = None,
    json: Json = False,
) -> None:
    """Show the problems and the remembered files, or search the library.

    \b
    Examples:
      judge list
      judge list 14923
      judge list 'shortest path'
      judge list --library ~/testcase-ac --remember
    """
    from judge.cli.remembered.calls import all_remembered
    from judge.problems.assemble import assemble
    from judge.problems.find import UnknownProblem, load_all
    from judge.problems.flags import Flags
    from judge.problems.loaders import testcase_ac
    from judge.problems.loaders.library import find_library, remember_library
    from judge.problems.workspace import find_workspace
    from judge.report.exports.json_report import problem_object
    from judge.report.terminal.listing import show_problem, show_problems, show_remembered
    from judge.report.terminal.output import say

    if remember:
        if library is None:
            raise UsageError("--remember needs --library DIR")
        remember_library(library)
    if problem is not None:
        try:
            one = assemble(problem, Flags(library=library, testlib=testlib)).problem
        except UnknownProblem:
            if not _search(problem, find_library(library), json):
                raise
            return
        if json:
            print_json(problems=[problem_object(one)])
        else:
            show_problem(one)
        return

    problems, broken = load_all(find_workspace(), testlib)
    for id, error in broken.items():
        print_notice(Notice("left out because", name=id, why=error))
    library = find_library(library)
    ids = testcase_ac.ids(library) if library else []
    files = [
        {"file": str(file), "command": command, "options": options}
        for file, calls in all_remembered(find_workspace())
        for options, command in {as_command_line(c): name for name, c in calls.items()}.items()
    ]
    if json:
        pattern_set = {"folder": str(library), "problems": ids} if library else None
        listed = list(map(problem_object, problems))
        print_json(problems=listed, broken=broken, library=pattern_set, remembered=files)
        return
    show_problems(problems)
    show_remembered([[*each.values()] for each in files])
    if library:
        say(f"Problems in the library {library}: {len(ids):,}")
        say("`judge list WORDS` searches their ids and titles.")


def _search(words: str, library: Path | None, json: bool) -> bool:
    """Search the library. False if there is nothing to show."""
    from judge.problems.loaders import testcase_ac
    from judge.report.terminal.listing import show_titles

    if not (titles := testcase_ac.search(library, words) if library else {}):
        return False
    if json:
        pattern_set = {"folder": str(library), "problems": list(titles), "titles": titles}
        print_json(problems=[], library=pattern_set)
    else:
        show_titles(titles)
    return True
