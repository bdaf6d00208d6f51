"""What is said of one failure, wherever it is shown."""

import unicodedata
from collections.abc import Iterator

from judge.inputs.stages import Kind, Stage
from judge.model import OVER_LIMIT, Verdict
from judge.notices import Notice
from judge.problems.knowledge import Doubts
from judge.problems.problem import PASSES
from judge.report.messages.input_words import an_input, is_random
from judge.report.messages.sentences import word
from judge.report.messages.words import byte_size, expected_verdicts
from judge.results import Failure, Outcome

_POWERS = {  # by twice the exponent
    half: f"about as {name}" for half, name in enumerate(("√n", "n", "n√n", "n²", "n²√n", "n³"), 1)
}
SMALL_INSTANCE = "A small input of the same pattern"
NOT_SAVED = "The input was not saved."
TO_CHECK = "Check the input against"
SAME_AS = "The same input and output as {name}, above."
TRANSCRIPT_KEY = "(> from the solution, < to it)"
# Each stands in for a line of output that cannot be shown.
NO_OUTPUT, OUTPUT_ENDS = "(no output)", "(the output ends)"
NOTHING_MORE, EMPTY_LINE = "(nothing more)", "(an empty line)"


def is_over_limit(failure: Failure) -> bool:
    return failure.result.verdict in OVER_LIMIT


def declaration(outcome: Outcome) -> str:
    """How a failure relates to what its solution declares; empty if it declares nothing."""
    if outcome.solution.expected == PASSES:
        return ""
    if outcome.as_declared:
        return "meant to fail"
    return meant_to_get(outcome)


def meant_to_get(outcome: Outcome) -> str:
    return f"meant to get {' or '.join(expected_verdicts(outcome.solution))}"


def legality_caveat(failure: Failure) -> str:
    """What stands beside the verdict if the input is not known to be legal. Otherwise empty."""
    if failure.is_doubtful:
        return "doubtful, as the input may be illegal"
    if failure.is_guessed:
        return "on a guessed input"
    return "on an input like the samples" if failure.doubts else ""


def annotated_verdict(outcome: Outcome) -> str:
    declared = declaration(outcome)
    return f"{outcome.verdict} ({declared})" if declared else outcome.verdict


def place(failure: Failure) -> str:
    guessed = ", shrunk by guesswork" if failure.is_guessed else ""
    return an_input(failure.case, Stage(failure.stage)) + guessed


def caveats(failure: Failure) -> Iterator[str]:
    if failure.nondeterministic:
        yield "Not deterministic: its runs on this input do not all agree, so a replay may pass."
    if failure.is_guessed:
        yield (
            "This input was inferred with no format to go by: "
            "it is a guess, so check that it is legal."
        )
    if is_doubtful := failure.doubts:
        is_unsettled = failure.doubts.unread or failure.doubts.assumed
        yield "This input may be illegal: " + (
            "some of the problem's conditions were not understood, or had to be assumed."
            if is_unsettled
            else "check it against the bound on the answer."
        )
    is_built = Stage(failure.stage).kind in (Kind.BUILT, Kind.EVOLVED)
    if is_built and is_over_limit(failure) and not is_random(failure.case):
        hard = "built to be hard" if is_doubtful else "legal, but built to be hard"
        yield f"This input is {hard}: the site's own tests may be gentler."


def to_check(doubts: Doubts) -> list[str]:
    """The unread conditions, then a sentence for each assumed bound and for the answer."""
    assumed = (Notice("assumed bound", bound=each) for each in doubts.assumed)
    return [*doubts.unread, *map(word, assumed), *map(word, filter(None, [doubts.answer]))]


def with_doubts(error: str, doubts: Doubts) -> str:
    """The error of a reference or a checker, which an illegal input may have caused."""
    listed = [f"  - {each}" for each in to_check(doubts)]
    return "\n".join([error, "The input may be illegal. If so, rule it out with --where:", *listed])


def origin(failure: Failure) -> str:
    """Where a failure was found and how it shrank."""
    found = f"Found on {an_input(failure.case, Stage(failure.stage))}."
    if cost := growth(failure):
        return f"{found} {cost}"
    shrinking = failure.shrinking
    if shrinking is None or (shrinking.inferred and not shrinking.steps):
        return found
    before, after = len(shrinking.original), len(failure.input)
    if shrinking.original == failure.input:
        return f"{found} {'No smaller input fails' if shrinking.minimal else 'It did not shrink'}."
    if before > after:
        was = str(before) if before < 1024 else byte_size(before)
        story = f"Shrunk from {was} to {byte_size(after)}"
    else:
        story = "Its values were simplified"
    return f"{found} {story}{'; no smaller input fails' if shrinking.minimal else ''}."


def growth(failure: Failure) -> str:
    if failure.growth is None or not (name := failure.growth.dimension):
        return ""
    what = "Time" if failure.result.verdict is Verdict.TLE else "Memory"
    shape = _POWERS.get(round(2 * failure.growth.power), "faster than n³")
    near = float(f"{failure.growth.over_from:.2g}")
    return f"{what} grows {shape}, and is over the limit from {name} ≈ {near:,.0f}."


def look_alike(wanted: str, got: str) -> str:
    """Names a character that may pass for the ASCII one that was wanted; empty for any other."""
    if got == "\ufffd":
        return "the output is not UTF-8 here"
    if wanted.isascii() and not got.isascii():
        return f"the output has U+{ord(got):04X} {unicodedata.name(got, '')}".rstrip()
    return ""
