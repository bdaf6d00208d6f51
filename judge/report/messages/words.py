"""Wording that the terminal, JSON, JUnit and the page share."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from judge.inputs.stages import Kind, Stage
from judge.model import MEGABYTE, Limits, Verdict
from judge.problems.problem import PASSES, Problem, Solution
from judge.report.messages.sentences import word
from judge.results import Coverage, Failure, Outcome, Report

Replay = Callable[[Outcome], str]

NONDETERMINISTIC = (
    "Not deterministic: fresh runs on this input do not all agree, so a replay may pass."
)
GUESSED = (
    "This input was inferred with no format to go by: it is a guess, so check that it is legal."
)
HARSH = "This input is legal, but built to be hard: the judge's own tests may be gentler."
_LIMITS = (Verdict.TLE, Verdict.MLE)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def byte_size(size: int) -> str:
    if size < 1024:
        return count(size, "byte")
    return f"{size / 1024:.1f} KB" if size < MEGABYTE else f"{size / MEGABYTE:.1f} MB"


def short_time(seconds: float) -> str:
    return "<0.01" if seconds < 0.005 else f"{seconds:.2f}"


def some(names: Iterable[str], most: int = 6) -> str:
    listed = list(names)
    rest = len(listed) - most
    return ", ".join(listed[:most]) + f" and {rest} more" if rest > 1 else ", ".join(listed)


def shown_path(path: Path) -> str:
    """Relative to the current folder when it is below it."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def problem_name(problem: Problem) -> str:
    titled = problem.title and problem.title != problem.id
    return f"{problem.id}: {problem.title}" if titled else problem.id


def limits_text(limits: Limits) -> str:
    return f"{limits.seconds:g} s, {limits.memory_mb:g} MB"


def expected_verdicts(solution: Solution) -> list[str]:
    return [verdict.value for verdict in Verdict if verdict in solution.expected]


def declaration(outcome: Outcome) -> str:
    """How a failure relates to what its solution declares; empty if it declares nothing."""
    if outcome.solution.expected == PASSES:
        return ""
    if outcome.as_declared:
        return "as declared"
    return f"declares {'|'.join(expected_verdicts(outcome.solution))}"


def why_unjudged(outcome: Outcome) -> str:
    """Empty if it has a verdict. A solution that ran on nothing has not earned AC."""
    if outcome.unfinished and any(outcome.cases.values()):
        return f"interrupted after {count(sum(outcome.cases.values()), 'input')}"
    if outcome.skipped:
        return word(outcome.skipped)
    return "" if outcome.failure or any(outcome.cases.values()) else "no input was judged"


def status(report: Report, outcome: Outcome) -> str:
    """One of: skipped, passed, as declared, failed, not exposed, not caught."""
    if why_unjudged(outcome):
        return "skipped"
    if outcome.failure:
        return "as declared" if outcome.as_declared else "failed"
    if outcome.as_declared:
        return "passed"
    return "not exposed" if report.is_fine(outcome) else "not caught"


def remark(report: Report, outcome: Outcome) -> str:
    """What goes beside the verdict in a table."""
    state, declared = status(report, outcome), declaration(outcome)
    if state in ("not exposed", "not caught"):
        return f"{'|'.join(expected_verdicts(outcome.solution))} {state}"
    return declared if outcome.failure else ""


def place(failure: Failure) -> str:
    return ", ".join(filter(None, (failure.stage, failure.case, "guessed" * failure.is_guessed)))


def caveats(failure: Failure) -> list[str]:
    """What goes with a failure wherever it is shown."""
    is_harsh = Stage(failure.stage).kind is Kind.BUILT and failure.result.verdict in _LIMITS
    applies = {
        NONDETERMINISTIC: failure.nondeterministic,
        GUESSED: failure.is_guessed,
        HARSH: is_harsh,
    }
    return [text for text, does in applies.items() if does]


def origin(failure: Failure) -> str:
    """Where it was found and how it shrank."""
    found = f"Found in {', '.join(filter(None, (failure.stage, failure.case)))}."
    shrinking = failure.shrinking
    if shrinking is None or (shrinking.inferred and not shrinking.steps):
        return found
    before, after = len(shrinking.original), len(failure.input)
    steps = count(shrinking.steps, "trial")
    if shrinking.original == failure.input:
        return f"{found} {'No smaller input fails' if shrinking.minimal else 'It did not shrink'}."
    if before > after:
        was = str(before) if before < 1024 else byte_size(before)
        story = f"Shrunk from {was} to {byte_size(after)} in {steps}"
    else:
        story = f"Simplified in {steps}"
    return f"{found} {story}{'; no smaller input fails' if shrinking.minimal else ''}."


def in_stage_order(cases: Mapping[str, int]) -> dict[str, int]:
    return {stage: cases[stage] for stage in (Stage.BUILD, *Stage) if cases.get(stage)}


def coverage_facts(report: Report) -> list[tuple[str, str]]:
    """What a pass is worth, as labelled facts."""
    coverage = report.coverage
    stages = ", ".join(f"{name} {n:,}" for name, n in in_stage_order(coverage.cases).items())
    survivors = any(not each.failure and not each.skipped for each in report.outcomes)
    facts = [
        ("Inputs", f"{report.cases:,} distinct: {stages}" if stages else "none"),
        ("Tiny", word(coverage.tiny) if coverage.tiny else ""),
        ("Slowest", _slowest(report)),
        ("Answers", _answers(coverage) if survivors else ""),
        ("Seed", str(report.seed)),
    ]
    return [(label, text) for label, text in facts if text]


def _slowest(report: Report) -> str:
    """Of the solutions that passed, the one that came nearest to its limit."""
    passed = [each for each in report.outcomes if each.slowest_case and not each.failure]
    if not passed:
        return ""
    worst = max(passed, key=lambda each: each.cpu_seconds / each.limits.seconds)
    seconds, limit = worst.cpu_seconds, worst.limits.seconds
    timing = f"{short_time(seconds)} s of {limit:g} s ({_share(seconds, limit)})"
    return f"{worst.solution.name}, {timing} on {worst.slowest_case}"


def _answers(coverage: Coverage) -> str:
    if not coverage.answered or not coverage.answers:
        return ""
    shares = ", ".join(
        f'"{" ".join(answer.split())}" {_share(times, coverage.answered)}'
        for answer, times in coverage.answers[:3]
    )
    more = " or more" if coverage.distinct_answers >= 1000 else ""
    return f"{coverage.distinct_answers:,}{more} distinct; commonest {shares}"


def _share(part: float, whole: float) -> str:
    percent = round(100 * part / whole)
    return "<1%" if percent == 0 else ">99%" if percent == 100 and part < whole else f"{percent}%"


def conclusion(report: Report) -> str:
    """The closing line. Testing cannot show that a solution is correct, so it never says so."""
    names: dict[str, list[str]] = {}
    for outcome in report.outcomes:
        names.setdefault(status(report, outcome), []).append(outcome.solution.name)
    parts = []
    if failed := [each for each in report.outcomes if status(report, each) == "failed"]:
        listed = "; ".join(
            f"{verdict} in {', '.join(o.solution.name for o in failed if o.verdict is verdict)}"
            for verdict in dict.fromkeys(each.verdict for each in failed)
        )
        parts.append(listed if len(failed) <= 4 else count(len(failed), "solution") + " failed")
    if missed := names.get("not caught"):
        parts.append(f"known-bad {some(missed, 3)} not caught")
    if passed := names.get("passed"):
        whom = passed[0] if len(passed) == 1 else count(len(passed), "solution")
        parts.append(f"no counterexample found for {whom}")
    if caught := names.get("as declared"):
        parts.append(f"{len(caught)} known-bad caught as declared")
    if hidden := names.get("not exposed"):
        unexposed = f"{len(hidden)} known-bad not exposed"
        parts.append(unexposed if parts else f"no counterexample found, {unexposed}")
    if unfinished := [each.solution.name for each in report.outcomes if each.unfinished]:
        parts.append(f"{some(unfinished, 3)} unfinished")
    parts = parts or ["nothing was judged"]
    if skipped := len(names.get("skipped", ())) - len(unfinished):
        parts.append(f"{skipped} skipped")
    opening = "Interrupted" if report.interrupted else "FAILED" if report.exit_code else "OK"
    effort = f"{count(report.cases, 'input')}, {report.seconds:.1f} s"
    lacked = f", but {'; '.join(map(word, report.gaps))}" if report.gaps else ""
    return f"{opening}: {'; '.join(parts)} ({effort}){lacked}"
