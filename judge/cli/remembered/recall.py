"""A file that is named with no options is judged as it was the last time."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.cli.flags import OF_THE_SEARCH, SET_UP, ProblemFlags, RunFlags
from judge.cli.output import print_notice
from judge.errors import UsageError
from judge.notices import Notice
from judge.values import replace

if TYPE_CHECKING:
    from judge.cli.remembered.calls import Call, Calls
    from judge.problems.assemble import Assembled
    from judge.problems.problem import CaseFile
    from judge.problems.store.snapshots import Snapshot

_INPUTS = ("statement", "task", "description", "format", "gen", "tests", "validator")
# Another value of one of these is another problem.
_DEFINING = ("statement", "task", "description", "format", "tests")
# An option of one of these groups takes the place of the whole group.
_COMPARING = ("compare", "tolerance", "checker")
_GROUPS = (_COMPARING, ("time", "cases"), ("statement", "task", "description"))
_PASTED_WHOLE = ("stress", "test", "bench")  # the commands that take a file and all its options


@dataclass(frozen=True)
class Recall:
    """How a request was filled in from what is remembered of a file."""

    file: Path
    snapshot: "Snapshot"
    is_kept: bool  # it adds to what is remembered


@dataclass(frozen=True)
class Request:
    """What a command was asked to judge, and how."""

    command: str
    name: str  # a problem, or the first solution
    paths: Sequence[Path] = ()
    flags: ProblemFlags = field(default_factory=ProblemFlags)
    run: RunFlags = field(default_factory=RunFlags)
    recall: Recall | None = None


class MaybeOtherProblem(UsageError):
    """The file may be for another problem than the one that is remembered."""

    def __init__(self, why: str, call: "Call", request: Request) -> None:
        self.why, self.call, self.command = why, call, _full_command(request, call)
        run = "run" if request.command in _PASTED_WHOLE else "first run"
        super().__init__(
            f"{why}.\nFor a new problem, give its options. If it is the same one, {run}:\n"
            f"  {self.command}"
        )


def with_remembered_options(request: Request, may_use_tests_beside: bool = False) -> Request:
    """The request with its file's remembered options, unless it names a source of inputs."""
    try:
        call = last_call(request) if _is_partial(request) else None
    except MaybeOtherProblem as doubt:
        doubt.call = _passing_over_kept_tests(Path(request.name), doubt.call)
        has_tests = may_use_tests_beside and _tests_beside_suffice(Path(request.name), doubt.call)
        if not (has_tests or _where_suffices(request, doubt.call)):
            raise
        print_notice(Notice("options not reused", why=doubt.why, command=doubt.command))
        set_up = {key: value for key, value in doubt.call.options.items() if key in SET_UP}
        call = replace(doubt.call, problem=None, options=set_up)
        filled = _filled(request, call, is_kept=False)
        return filled if has_tests else replace(filled, recall=None)
    if call is None:
        return request
    given = _options(request)
    reused = replace(call, options=_without(call.options, given))
    if words := as_command_line(reused):
        print_notice(Notice("options reused", options=words))
    return _filled(request, call, is_kept=bool(given or request.paths))


def as_last_time(request: Request) -> Request:
    """The request with all remembered options, unchecked. It tells --watch which files matter."""
    from judge.cli.remembered.calls import read_calls
    from judge.problems.workspace import find_workspace

    calls = read_calls(find_workspace(), Path(request.name)) if _is_partial(request) else {}
    return _filled(request, _merged(calls, request.command), is_kept=False) if calls else request


def last_call(request: Request) -> "Call | None":
    """The latest, over any earlier one that it needs and that is shown to be of its problem.

    Raises InDoubt.
    """
    from judge.cli.remembered.calls import write_calls
    from judge.cli.remembered.same_problem import check_call, check_reference
    from judge.problems.workspace import find_workspace

    file, command = Path(request.name), request.command
    if not os.path.isfile(file) or not (calls := _calls_of(file)):
        return None
    given = {key: value for key, value in _set(request.flags).items() if key != "where"}
    kept, latest = dict(calls), [*calls.values()][-1]
    for name, call in reversed(_needed(calls, command).items()):
        if call is latest:
            laid = replace(call, options=_without(call.options, given))
            finding = check_call(file, laid, given)
            if finding.doubt:
                call = replace(_merged(calls, command), snapshot=finding.snapshot)
                raise MaybeOtherProblem(finding.doubt, call, request)
        elif _is_part_of(call, latest):
            continue
        elif (finding := check_call(file, call, {}, has_rival=True)).doubt:
            has_reference = latest.problem or "against" in {**latest.options, **given}
            if command == "stress" and "against" in call.options and not has_reference:
                # A search with no reference would pass, and prove next to nothing.
                raise MaybeOtherProblem(finding.doubt, call, request)
            again = _full_command(Request(name, request.name), call)
            print_notice(Notice("options not reused", why=finding.doubt, command=again))
            del kept[name]
            continue
        kept[name] = replace(call, snapshot=finding.snapshot)
    if command == "stress" and "against" not in given and "stress" in kept:
        search = calls["stress"]
        if search is latest or "against" not in latest.options:
            laid = replace(search, options=_without(search.options, given))
            finding = check_reference(laid, given)
            if finding.doubt:
                raise MaybeOtherProblem(finding.doubt, _merged(kept, command), request)
            if kept["stress"] == search:
                kept["stress"] = replace(search, snapshot=finding.snapshot)
    if kept != calls:
        with suppress(OSError):
            write_calls(find_workspace(), file, kept)
    return _merged(kept, command)


def remember_request(
    request: Request, assembled: "Assembled", passes_over_tests: bool = False
) -> None:
    """Remember the request for each file named. A read-only workspace remembers nothing."""
    from judge.cli.remembered.calls import Call
    from judge.problems.store.cases import save_pasted

    options = _options(request)
    is_worth_keeping = assembled.name or _set(request.flags)
    if not is_worth_keeping or (request.recall and not request.recall.is_kept):
        return
    named = [*request.paths, *([] if assembled.name else [Path(request.name)])]
    with suppress(OSError):
        if (text := assembled.flags.pasted) is not None and assembled.store:
            key = "statement" if "statement" in options else "description"
            options[key] = save_pasted(assembled.store, text)
        for file in filter(os.path.isfile, named):
            try:
                call = Call(assembled.name, options)
                _keep_call(file, request, call, assembled, passes_over_tests)
            except UsageError as error:
                print_notice(Notice("unreadable file", error=str(error)))


def remember_new_test(file: Path, case: "CaseFile") -> None:
    """Count a test that --keep has added as one that was there. Raises OSError."""
    from judge.cli.remembered.calls import write_calls
    from judge.problems.identity import case_digests
    from judge.problems.workspace import find_workspace

    calls = _calls_of(file)
    for name, call in calls.items():
        if then := call.snapshot:
            now = replace(then, beside=then.beside | case_digests([case]))
            calls[name] = replace(call, snapshot=now)
    if calls:
        write_calls(find_workspace(), file, calls)


def as_command_line(call: "Call") -> str:
    from judge.cli.shell_quoting import command_line

    return command_line([*filter(None, [call.problem]), *_words(call.options)])


def _keep_call(
    file: Path, request: Request, call: "Call", assembled: "Assembled", passes_over_tests: bool
) -> None:
    """Store the call, and forget those that are plainly of another problem."""
    from judge.cli.remembered.calls import write_calls
    from judge.cli.remembered.same_problem import take_snapshot
    from judge.problems.store.snapshots import is_same_code
    from judge.problems.workspace import find_workspace

    calls, now = _calls_of(file), take_snapshot(file, assembled)
    if (recall := request.recall) and recall.file == file:
        then, last = recall.snapshot, _merged(calls, request.command) if calls else call
        # Giving an option again confirms it, but only for the code that was shown to fit.
        is_sure = is_same_code(then.solution.text, now.solution.text)
        is_new = is_sure and not _is_part_of(call, last)
        now = replace(now, passed_over=then.passed_over) if is_new else then
    elif passes_over_tests:
        now = replace(now, passed_over=tuple(now.beside.keys() - now.identity.samples.keys()))
    elif calls:
        now = replace(now, passed_over=_left_behind([*calls.values()][-1], call, now))
    kept = {name: c for name, c in calls.items() if name != request.command and _agree(c, call)}
    write_calls(find_workspace(), file, {**kept, request.command: replace(call, snapshot=now)})


def _left_behind(earlier: "Call", call: "Call", now: "Snapshot") -> tuple[str, ...]:
    """The tests beside the file that are an earlier problem's."""
    from judge.problems.identity import contradict, differ
    from judge.problems.store.snapshots import is_same_code, is_small_edit

    if (then := earlier.snapshot) is None or not then.solution.text:
        return ()
    texts, old, new = (then.solution.text, now.solution.text), then.identity, now.identity
    is_described_anew = not _agree(earlier, call) or differ(old.statement, new.statement)
    is_another = contradict(old, new) and not is_same_code(*texts)
    is_another = is_another and (is_described_anew or not is_small_edit(*texts))
    left = then.beside if is_another else then.passed_over
    return tuple(each for each in left if now.beside.get(each) == then.beside.get(each))


def _calls_of(file: Path) -> "Calls":
    """The file's remembered calls. Those stored by version 1 get their snapshots here."""
    from judge.cli.remembered.calls import read_calls, write_calls
    from judge.cli.remembered.same_problem import with_snapshot
    from judge.problems.workspace import find_workspace

    stored = read_calls(find_workspace(), file)
    calls = {n: with_snapshot(file, call, n == [*stored][-1]) for n, call in stored.items()}
    if calls != stored:
        with suppress(OSError):
            write_calls(find_workspace(), file, calls)
    return calls


def _needed(calls: "Calls", command: str) -> "Calls":
    """The latest call alone, if it is this command's; or else with its own and the last search."""
    latest = [*calls][-1]
    names = {latest} if latest == command else {latest, command, "stress"}
    return {name: call for name, call in calls.items() if name in names}


def _merged(calls: "Calls", command: str) -> "Call":
    options: dict[str, Any] = {}
    for name, call in _needed(calls, command).items():
        own = {k: v for k, v in call.options.items() if name == command or k not in OF_THE_SEARCH}
        if own.keys() & {"statement", "description", "format"}:
            options.pop("where", None)
        options = _without(options, own) | own
    return replace([*calls.values()][-1], options=options)


def _filled(request: Request, call: "Call", is_kept: bool) -> Request:
    from judge.problems.store.snapshots import Snapshot

    options = _without(call.options, _options(request))
    if request.flags.where is not None and "where" in call.options:
        options["where"] = _amended_where(call, request.flags.where)
    file = Path(request.name)
    recall = Recall(file, call.snapshot or Snapshot(), is_kept)
    flags, run = _with(request.flags, options), _with(request.run, options)
    if call.problem is None:
        return replace(request, flags=flags, run=run, recall=recall)
    return Request(request.command, call.problem, [file, *request.paths], flags, run, recall)


def _amended_where(call: "Call", correction: str) -> str:
    """A further --where corrects the remembered one, as it would a problem's constraints."""
    from judge.cli.remembered.same_problem import assemble_call
    from judge.describe.amend import overlay
    from judge.format.errors import FormatError

    with suppress(UsageError, FormatError):  # the run will say what is wrong
        if format := assemble_call(call).problem.format:
            return overlay(format.text, call.options["where"], correction, format.where)
    return f"{call.options['where']}\n{correction}"


def _passing_over_kept_tests(file: Path, call: "Call") -> "Call":
    """What --keep added came from the options that are now in doubt."""
    from judge.cli.tests_beside import cases_beside
    from judge.problems.identity import case_digests
    from judge.problems.store.kept_tests import kept_among

    if (then := call.snapshot) is None:
        return call
    kept = case_digests(kept_among(cases_beside(file)))
    return replace(call, snapshot=replace(then, passed_over=(*then.passed_over, *kept)))


def _tests_beside_suffice(file: Path, call: "Call") -> bool:
    """Whether the tests beside the file suffice: not if they were rejected, or need old options."""
    from judge.cli.tests_beside import digests_beside

    beside, then = digests_beside(file).keys(), call.snapshot
    compares = call.options.keys() & {*_COMPARING, "interactor", "statement", "description"}
    if then and (compares or call.problem) and not beside.isdisjoint(then.beside):
        return False
    return bool(beside - set(then.passed_over if then else ()))


def _where_suffices(request: Request, call: "Call") -> bool:
    """Whether a new --where is a whole description, as for a function or with new tests beside."""
    from judge.problems.workspace import find_workspace
    from judge.programs.functions.finding import find_function
    from judge.programs.languages import load_languages
    from judge.programs.sources import read_source

    if request.flags.where is None:
        return False
    file = Path(request.name)
    source = read_source(file, load_languages(find_workspace()))
    return bool(find_function(source, request.flags.function)) or _tests_beside_suffice(file, call)


def _is_partial(request: Request) -> bool:
    given = _set(request.flags)
    # A search needs inputs, so a reference alone is an addition to what it had.
    is_complete = given.keys() & _INPUTS or ("against" in given and request.command != "stress")
    return not is_complete and os.path.isfile(request.name)


def _agree(one: "Call", other: "Call") -> bool:
    one, other = _comparable(one), _comparable(other)
    shared = (key for key in _DEFINING if key in one.options and key in other.options)
    return one.problem == other.problem and all(one.options[k] == other.options[k] for k in shared)


def _is_part_of(part: "Call", whole: "Call") -> bool:
    """Whether one call says nothing of the problem that the other does not."""
    part, whole = _comparable(part), _comparable(whole)
    said = part.options.keys() - OF_THE_SEARCH
    return all(part.options[key] == whole.options.get(key) for key in said)


def _comparable(call: "Call") -> "Call":
    from judge.cli.remembered.calls import as_stored
    from judge.problems.workspace import find_workspace

    return as_stored(find_workspace(), call)


def _full_command(request: Request, call: "Call") -> str:
    from judge.cli.shell_quoting import command_line

    full = _filled(request, call, is_kept=False)
    words = [full.name, *map(str, full.paths), *_words(_options(full))]
    command = request.command if request.command in _PASTED_WHOLE else "test"
    return command_line(["judge", command, *words])


def _words(options: Mapping[str, Any]) -> list[str]:
    from judge.cli.replay import option_words

    return [word for key, value in options.items() for word in option_words(key, value)]


def _options(request: Request) -> dict[str, Any]:
    """The options that are worth remembering."""
    run = {key: value for key, value in _set(request.run).items() if key in OF_THE_SEARCH}
    return _set(request.flags) | run


def _without(options: Mapping[str, Any], given: Iterable[str]) -> dict[str, Any]:
    """The options, without those that the given ones replace."""
    gone = {*given}
    gone.update(*[group for group in _GROUPS if gone.intersection(group)])
    return {key: value for key, value in options.items() if key not in gone}


def _set(group: ProblemFlags | RunFlags) -> dict[str, Any]:
    given = vars(group).items()
    return {key: value for key, value in given if value not in (None, []) and value is not False}


def _with(group: Any, options: Mapping[str, Any]) -> Any:
    return replace(group, **{f.name: options[f.name] for f in fields(group) if f.name in options})
