"""What is said of a whole run: how each solution ended, what was covered, and the closing line."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from judge.checkers.compare import mode_name
from judge.checkers.kinds import Comparison, Partial
from judge.inputs.stages import Stage
from judge.model import Limits, Verdict
from judge.problems.problem import Problem, Solution
from judge.report.messages.failure_words import declaration
from judge.report.messages.partial_notices import compared_parts
from judge.report.messages.self_check_words import agreement
from judge.report.messages.sentences import word
from judge.report.messages.words import checker_name, count, expected_verdicts, limits_text, some
from judge.report.status import Status, is_judged, status_of
from judge.results import Coverage, Outcome, Report
from judge.values import replace

MATRIX_TITLE = "Each counterexample on every solution"
DOT_KEY, LETTERS_KEY = "(a dot passes)", "(a dot passes; a letter is a verdict's first)"
DISAGREEMENT = "The solutions disagree"
UNSETTLED = "Left unread or assumed"
STAGES_KEY = "Under each stage: the inputs passed, or the verdict that ended the search."
_QUOTE_OR_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|#.*""")


def opening(problem: Problem, limits: Sequence[tuple[Solution, Limits]], seed: int) -> str:
    """The site, and the limits that the solutions are held to."""

    def text(each: Limits) -> str:
        is_known = problem.time_multiplier is None
        return limits_text(each) if is_known else f"a measured time limit, {each.memory_mb:g} MB"

    languages: dict[str, dict[str, None]] = {}
    for solution, own in limits:
        languages.setdefault(text(own), {})[solution.source.language.name] = None
    stated = text(problem.limits)
    others = "; ".join(
        f"{own} for {' and '.join(names)}" for own, names in languages.items() if own != stated
    )
    held = f"{stated} ({others})" if others and stated in languages else others or stated
    site = f"{problem.site.name}, " if problem.site else ""
    return f"{site}{held}, {count(len(limits), 'solution')}, seed {seed}"


def report_opening(report: Report) -> str:
    limits = [(each.solution, each.limits) for each in report.outcomes]
    return opening(replace(report.problem, time_multiplier=None), limits, report.seed)


def understood(problem: Problem) -> list[tuple[str, str]]:
    """What a description came to, as labelled facts."""
    format = problem.format
    facts = [
        ("Format", _on_one_line(format.text) if format else ""),
        ("Where", _on_one_line(format.where) if format else ""),
        ("Samples", str(len(problem.samples) or "none")),
        ("Compare", _comparing(problem)),
    ]
    return [(label, text) for label, text in facts if text]


def _comparing(problem: Problem) -> str:
    if problem.interactor or not isinstance(problem.checker, Comparison):
        return checker_name(problem)
    mode = mode_name(problem.checker)
    if isinstance(problem.checker, Partial):
        parts = compared_parts(problem.checker.determined)
        within = f", within {problem.tolerance:g}" if problem.tolerance else ""
        return f"{parts}{within}, as several outputs are right ({mode})"
    if not problem.tolerance:
        return mode
    return f"numbers within {problem.tolerance:g}" + ("" if mode == "float" else f" ({mode})")


def _on_one_line(text: str) -> str:
    bare = _QUOTE_OR_COMMENT.sub(lambda found: found[1] or "", text)
    return "; ".join(line.strip() for line in bare.split("\n") if line.strip())


def why_unjudged(outcome: Outcome) -> str:
    """Why a solution has no verdict. Empty if it has one."""
    if outcome.unfinished and (cases := sum(outcome.cases.values())):
        return f"interrupted after {count(cases, 'input')}"
    if outcome.skipped:
        return word(outcome.skipped)
    return "" if is_judged(outcome) else "no input was judged"


def remark(report: Report, outcome: Outcome) -> str:
    """What goes beside the verdict in a table, or in its place if a known-bad solution passed."""
    if (status := status_of(report, outcome)) in (Status.NOT_EXPOSED, Status.NOT_CAUGHT):
        return f"{'|'.join(expected_verdicts(outcome.solution))} {status}"
    if status is Status.DISPUTED:
        return status
    return declaration(outcome) if outcome.failure else ""


def time_and_memory(outcome: Outcome) -> tuple[str, str]:
    if not (outcome.cpu_seconds or outcome.memory_mb):
        return "-", "-"
    time = f"{_seconds(outcome.cpu_seconds)} / {outcome.limits.seconds:g} s"
    return time, f"{outcome.memory_mb:.1f} MB"


def _seconds(seconds: float) -> str:
    return "<0.01" if seconds < 0.005 else f"{seconds:.2f}"


def in_stage_order(cases: Mapping[Stage, int]) -> dict[Stage, int]:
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
        ("Recipes", _recipes(report)),
        ("Answers", _answers(coverage) if survivors else ""),
        ("Itself", agreement(report.outcomes)),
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
    timing = f"{_seconds(seconds)} s of {limit:g} s ({_share(seconds, limit)})"
    return f"{worst.solution.name}, {timing} on {worst.slowest_case}"


def _recipes(report: Report) -> str:
    """Of the solutions that passed, the recipe that took one of them nearest to its limit."""
    found = [(o, o.hardest) for o in report.outcomes if o.hardest and not o.failure]
    if not (tried := report.coverage.recipes) or not found:
        return f"{tried:,} tried" if tried else ""
    outcome, hardest = max(found, key=lambda pair: pair[1].cpu_seconds / pair[0].limits.seconds)
    if hardest.words == outcome.slowest_case and hardest.words in _slowest(report):
        return f"{tried:,} tried; `judge gen PROBLEM --stage slowest` prints the slowest"
    took = f"{outcome.solution.name} {_seconds(hardest.cpu_seconds)} s"
    return f"{tried:,} tried; the slowest took {took}, with {hardest.words}"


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
    ended: defaultdict[Status, list[Outcome]] = defaultdict(list)
    for outcome in report.outcomes:
        ended[status_of(report, outcome)].append(outcome)
    parts = []
    if (failed := ended[Status.FAILED]) and len(report.rows) > 1:
        wrong = sum(row.result.verdict is not Verdict.AC for row in report.rows)
        where = f"{failed[0].verdict} in {failed[0].solution.name}"
        parts.append(f"{where}, which fails {wrong} of {len(report.rows)} cases")
    elif failed:
        listed = "; ".join(
            f"{verdict} in {', '.join(o.solution.name for o in failed if o.verdict is verdict)}"
            for verdict in dict.fromkeys(each.verdict for each in failed)
        )
        parts.append(listed if len(failed) <= 4 else count(len(failed), "solution") + " failed")
    if doubtful := sum(bool(each.failure and each.failure.is_doubtful) for each in failed):
        whose = "the input" if len(failed) == 1 else f"{doubtful} of the inputs"
        parts[-1] += f", though {whose} may be illegal"
    if report.disagreements:
        inputs = count(len(report.disagreements), "input")
        parts.append(f"the solutions disagree on {inputs}, and no reference says which is right")
    if missed := ended[Status.NOT_CAUGHT]:
        parts.append(f"known-bad {some((each.solution.name for each in missed), 3)} not caught")
    if passed := ended[Status.PASSED]:
        whom = passed[0].solution.name if len(passed) == 1 else count(len(passed), "solution")
        parts.append(f"no counterexample found for {whom}")
    if caught := ended[Status.AS_DECLARED]:
        parts.append(f"{len(caught)} known-bad caught as declared")
    if hidden := ended[Status.NOT_EXPOSED]:
        unexposed = f"{len(hidden)} known-bad not exposed"
        parts.append(unexposed if parts else f"no counterexample found, {unexposed}")
    if unfinished := [each.solution.name for each in report.outcomes if each.unfinished]:
        parts.append(f"{some(unfinished, 3)} unfinished")
    parts = parts or ["nothing was judged"]
    if skipped := len(ended[Status.SKIPPED]) - len(unfinished):
        parts.append(f"{skipped} skipped")
    ending = "Interrupted" if report.interrupted else "FAILED" if report.exit_code else "OK"
    effort = f"{count(report.cases, 'input')}, {report.seconds:.1f} s"
    lacked = (
        f", but {'; '.join(map(word, report.gaps))}"
        if report.gaps and not report.disagreements
        else ""
    )
    return f"{ending}: {'; '.join(parts)} ({effort}){lacked}"
