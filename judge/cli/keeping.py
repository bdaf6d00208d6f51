"""--keep: add each counterexample of a report to the tests beside its solution."""

from contextlib import suppress
from pathlib import Path

from judge.cli.output import print_notice
from judge.cli.remembered.recall import remember_new_test
from judge.errors import UsageError
from judge.inputs.stages import Stage
from judge.notices import Notice
from judge.problems.assemble import Assembled
from judge.problems.case_files import case_bytes, is_sample
from judge.problems.loaders.suites.adding import add_test
from judge.problems.store.kept_tests import mark_as_kept
from judge.problems.workspace import shown
from judge.results import Failure, Outcome, Report


def keep_counterexamples(report: Report, assembled: Assembled) -> dict[Path, int]:
    """Says what became of each. Returns the files that it wrote, with their times of change."""
    written: list[Path] = []
    for outcome in report.outcomes:
        if (failure := outcome.failure) is None or failure.stage is Stage.BUILD:
            continue
        why: Notice | str | None = _obstacle(outcome, failure, assembled)
        try:
            written += () if why else _keep(outcome.solution.source.path, failure, assembled)
        except UsageError as error:
            why = str(error)
        except OSError as error:
            why = f"cannot write {shown(Path(error.filename or '.').parent)}: {error.strerror}"
        if why:
            print_notice(Notice("not kept", name=outcome.solution.name, why=why))
    return {path.resolve(): path.stat().st_mtime_ns for path in written}


def _obstacle(outcome: Outcome, failure: Failure, assembled: Assembled) -> Notice | None:
    if not outcome.solution.named or outcome.solution.name in assembled.variants:
        return Notice("keeps for own files")
    if assembled.problem.interactor:
        return Notice("keeps no dialogue")
    return Notice("keeps nothing doubtful") if failure.is_doubtful else None


def _keep(file: Path, failure: Failure, assembled: Assembled) -> tuple[Path, ...]:
    input, answer = failure.input, failure.answer
    if failure.shrinking and failure.is_guessed:  # only the original is known to be legal
        input, answer = failure.shrinking.original, failure.shrinking.original_answer
    added = add_test(file, assembled.flags.tests, input, answer, assembled.languages)
    case, place = added.case, shown(added.place)
    if not added.written:
        its = case_bytes(case)[1]
        differs = answer is not None and (its or b"").split() != answer.split()
        print_notice(Notice("kept already", place=place, differs=differs))
        return ()
    # These editors hold the tests in memory, and write them all when the user saves.
    is_held = place.suffix == ".prob" or any(each.suffix == ".ans" for each in added.written)
    print_notice(Notice("kept", place=place, has_answer=answer is not None, is_held=is_held))
    with suppress(OSError):  # a read-only workspace remembers nothing
        remember_new_test(file, case)
        if not is_sample(assembled.problem, input):
            mark_as_kept(case)
    return added.written
