"""What is said of the causes of a failure, wherever they are shown."""

from collections.abc import Sequence

from judge.model import Result
from judge.notices import Notice
from judge.report.messages.sentences import word
from judge.report.messages.words import count
from judge.results import BusiestLine, Conflict, Facts, LikelyLine, Report

MENTION = "Add --why to look for the line at fault."
NOTHING_FOUND = "It cannot tell which line is at fault."


def sanitized(result: Result) -> str:
    return f"Run again with sanitizers: {result.reason}"


def conflict(found: Conflict) -> str:
    return f"It disagrees with itself: {found.result.reason}"


def facts(found: Facts) -> str:
    """Only trying every legal input shows when it fails. Short of that, this says what was seen."""
    if found.is_proven:
        return f"It fails {'exactly' if found.is_exact else 'only'} when {_all_of(found.facts)}."
    failed = (
        "The one that failed is a case"
        if found.failing == 1
        else f"All {found.failing:,} that failed are cases"
    )
    passed = " None that passed is." if found.is_exact and found.tried > found.failing else ""
    tried = count(found.tried, "similar input")
    return f"Tried {tried}. {failed} where {_all_of(found.facts)}.{passed}"


def busiest(found: BusiestLine) -> str:
    names = " and ".join(filter(None, (", ".join(found.grows_with[:-1]), *found.grows_with[-1:])))
    grows = f"; it grows with {names}" if names else ""
    return f"most of the work is done on this line{grows}"


def suggestion(likely: LikelyLine, is_first: bool) -> str:
    if not is_first:
        return "or try this edit instead, which matched too"
    inputs = count(likely.agreed_on, "input")
    return f"try this edit, which matched the reference on {inputs}"


def diff(likely: LikelyLine) -> list[tuple[str, str]]:
    """The lines of an edit, each after its mark. A line that only gets a neighbour is kept."""
    old, new = likely.line.text, (likely.edit or "").split("\n")
    added = [("│" if text == old else "+", text) for text in new]
    added = [(mark, text) for mark, text in added if text or mark == "+"]
    return added if old in new else [("-", old), *added]


def suspicion(is_first: bool) -> str:
    return "the mistake is most likely on this line" if is_first else "the mistake may also be here"


def shared_facts(report: Report, names: Sequence[str]) -> list[Notice]:
    """The facts that were found for each solution of a group."""
    failures = [each.failure for each in report.outcomes if each.solution.name in names]
    known = [each.causes.facts.facts if each and each.causes.facts else () for each in failures]
    return [fact for fact in known[0] if all(fact in each for each in known)] if known else []


def shared_cause(report: Report, names: Sequence[str]) -> str:
    shared = shared_facts(report, names)
    return f"in every failing input tried, {_all_of(shared)}" if shared else ""


def _all_of(notices: Sequence[Notice]) -> str:
    return " and ".join(map(word, notices))
