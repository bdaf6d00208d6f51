"""What is said of an exported test set, wherever it is shown."""

from judge.problems.knowledge import Doubts
from judge.report.messages.failure_words import to_check
from judge.report.messages.words import count, some
from judge.report.safe import one_line
from judge.workflows.export.results import ExportedTest, JudgedSolution, Purpose, TestSet

NOT_KNOWN_LEGAL = (
    "Apart from the samples, these inputs are not known to be legal. Check them against:"
)
HOW_TO_SETTLE = (
    "To be sure, export again with --validator FILE, or correct what `judge format` prints "
    "and pass it as --description FILE."
)
_PURPOSES = {
    Purpose.SAMPLE: "sample",
    Purpose.SOLUTIONS: "breaks a wrong solution",
    Purpose.SMALLEST: "smallest",
    Purpose.LARGE: "large",
    Purpose.SLOWEST: "slowest",
    Purpose.EDITS: "breaks a planted mistake",
    Purpose.BOUNDARY: "values at their limits",
    Purpose.VARIETY: "unlike the others",
}


def purpose(test: ExportedTest) -> str:
    if test.detail and test.purpose is Purpose.SLOWEST:
        return f"slowest: {test.detail}"
    is_named = test.purpose in (Purpose.SAMPLE, Purpose.LARGE)
    if is_named and test.detail.startswith(_PURPOSES[test.purpose]):
        return test.detail
    return ": ".join(filter(None, (_PURPOSES[test.purpose], test.detail * is_named)))


def outcome(judged: JudgedSolution) -> str:
    if not judged.failures:
        return "passes every test" if judged.is_right else "is not broken by any test"
    verdict = next(iter(judged.failures.values())).verdict
    tests = [name for name, result in judged.failures.items() if result.verdict is verdict]
    return f"{'should pass, but ' * judged.is_right}gets {verdict} on {some(tests)}"


def edits_summary(test_set: TestSet) -> str:
    edits, reference = test_set.edits, test_set.problem.reference
    assert reference is not None
    broken = sum(each.broken_by is not None for each in edits)
    missed = sum(each.is_breakable and each.broken_by is None for each in edits)
    text = (
        f"The tests break {broken} of {count(len(edits), 'mistake')} planted in {reference.name}."
    )
    if missed:
        text += f" A higher --count would break {missed} more."
    if rest := len(edits) - broken - missed:
        text += f" No small input that was tried breaks the other {rest}, which may be harmless."
    return text


def doubts_text(doubts: Doubts) -> str:
    listed = [f"  - {one_line(each)}" for each in to_check(doubts)]
    return "\n".join([NOT_KNOWN_LEGAL, *listed, HOW_TO_SETTLE, ""])
