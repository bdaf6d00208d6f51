"""What is said of a whole run: how each solution ended, what was covered, and the closing line."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from judge.checkers.compare import mode_name
from judge.checkers.kinds import Comparison, Partial
from judge.inputs.stages import Stage
from judge.model import Limits, Verdict
from judge.problems.problem import Problem, Solution
from judge.report.messages.failure_words import declaration, meant_to_get
from judge.report.messages.input_words import an_input, inputs_by_kind
from judge.report.messages.partial_notices import compared_parts
from judge.report.messages.self_check_words import agreement
from judge.report.messages.sentences import word
from judge.report.messages.words import checker_name, count, limits_text, some
from judge.report.status import Status, is_judged, status_of
from judge.results import Coverage, Outcome, Report
from judge.values import replace

MATRIX_TITLE = "Each counterexample on every solution"
DOT_KEY, LETTERS_KEY = "(a dot passes)", "(a dot passes; a letter is a verdict's first)"
DISAGREEMENT = "The solutions disagree"
UNSETTLED = "Not understood, or assumed"
STAGES_KEY = (
    "The columns are the stages of the search, as --stage names them. "
    "Each has the number of inputs passed, or the verdict that ended the search."
)
_MODES = {
    "lines": "line by line",
    "tokens": "word by word, however they are spaced",
    "exact": "byte by byte",
    "json": "the values returned",
}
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
    held = f"{stated} ({others})" if others else stated
    site = f"{problem.site.name}, " if problem.site else ""
    several = f"{len(limits):,} solutions, " if len(limits) > 1 and not problem.is_adhoc else ""
    return f"{site}limits {held}, {several}seed {seed}"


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
        ("Compare", comparing(problem)),
    ]
    return [(label, text) for label, text in facts if text]


def comparing(problem: Problem) -> str:
    if problem.interactor or not isinstance(problem.checker, Comparison):
        return _MODES.get(name := checker_name(problem), name)
    mode = mode_name(problem.checker)
    if isinstance(problem.checker, Partial):
        parts = compared_parts(problem.checker.determined)
        within = f", within {problem.tolerance:g}" if problem.tolerance else ""
        return f"{parts}{within}, as several outputs are right ({mode})"
    if not problem.tolerance:
        kind, _, option = mode.partition(",")
        is_any_case = kind in _MODES and option == "ignore-case"
        return f"{_MODES[kind]}, in any letter case" if is_any_case else _MODES.get(mode, mode)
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
        return f"passed, but {meant_to_get(outcome)}"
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
    kinds = inputs_by_kind(in_stage_order(coverage.cases))
    survivors = any(not each.failure and not each.skipped for each in report.outcomes)
    facts = [
        ("Tried", f"{count(report.cases, 'input')}: {kinds}" if kinds else "no input"),
        ("Covered", _covered(coverage) if survivors else ""),
        ("Slowest", "; ".join(filter(None, [_slowest(report), _patterns(coverage)]))),
        ("Answers", _answers(coverage) if survivors else ""),
        ("Checked", agreement(report.outcomes)),
        ("Seed", str(report.seed)),
    ]
    return [(label, text) for label, text in facts if text]


def _covered(coverage: Coverage) -> str:
    """Which inputs were all tried. The enumeration's own measure of size is left to the JSON."""
    tiny = coverage.tiny
    return word(tiny) if tiny and tiny.code != "tried up to size" else ""


def _slowest(report: Report) -> str:
    """Of the solutions that passed, the one that came nearest to its limit."""
    passed = [each for each in report.outcomes if each.slowest_case and not each.failure]
    if not passed:
        return ""
    worst = max(passed, key=lambda each: each.cpu_seconds / each.limits.seconds)
    seconds, limit = worst.cpu_seconds, worst.limits.seconds
    timing = f"{_seconds(seconds)} s of its {limit:g} s ({_share(seconds, limit)})"
    is_built = worst.hardest and worst.hardest.words == worst.slowest_case
    if worst.slowest_case.count(";") > 1:  # a recipe with too many clauses for a summary
        input = an_input("", Stage.SLOWEST if is_built else Stage.LARGE)
    else:
        input = an_input(worst.slowest_case, Stage.SLOWEST if is_built else None)
    return f"{worst.solution.name} took {timing} on {input}"


def _patterns(coverage: Coverage) -> str:
    if not coverage.recipes:
        return ""
    return f"the search for a slow input tried {count(coverage.recipes, 'pattern')}"


def _answers(coverage: Coverage) -> str:
    if not coverage.answered or not coverage.answers:
        return ""
    shares = ", ".join(
        f'"{" ".join(answer.split())}" ({_share(times, coverage.answered)})'
        for answer, times in coverage.answers[:3]
    )
    more = " or more" if coverage.distinct_answers >= 1000 else ""
    return f"{coverage.distinct_answers:,}{more} different; most often {shares}"


def _share(part: float, whole: float) -> str:
    percent = round(100 * part / whole)
    return "<1%" if percent == 0 else ">99%" if percent == 100 and part < whole else f"{percent}%"


def _meant(outcomes: Sequence[Outcome]) -> str:
    return f"{'it is' if len(outcomes) == 1 else 'they are'} meant to"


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
        whom = some((each.solution.name for each in missed), 3)
        parts.append(f"nothing broke {whom}, though {_meant(missed)} fail")
    if passed := ended[Status.PASSED]:
        whom = passed[0].solution.name if len(passed) == 1 else count(len(passed), "solution")
        parts.append(f"no counterexample found for {whom}")
    if caught := ended[Status.AS_DECLARED]:
        parts.append(f"{count(len(caught), 'solution')} failed, as {_meant(caught)}")
    if hidden := ended[Status.NOT_EXPOSED]:
        whom = some((each.solution.name for each in hidden), 3)
        unexposed = f"this partial search did not break {whom}, though {_meant(hidden)} fail"
        parts.append(unexposed if parts else f"no counterexample found: {unexposed}")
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
