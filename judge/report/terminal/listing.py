"""What `judge list` and `judge doctor` show."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from judge.problems.problem import PASSES, Problem, Solution
from judge.programs.languages import missing_toolchain
from judge.report.exports.json_report import SCHEMA, Object
from judge.report.messages import words
from judge.report.messages.sentences import word
from judge.report.safe import one_line
from judge.report.terminal.lines import (
    BAD,
    FAINT,
    GOOD,
    STRONG,
    WARNING,
    Line,
    Piece,
    Span,
    indented,
    show,
    table,
)

if TYPE_CHECKING:
    from judge.workflows.doctor import Diagnosis, LanguageHealth


def show_problems(problems: Iterable[Problem]) -> None:
    rows: list[list[Piece]] = [
        [
            Span(problem.id, STRONG),
            problem.title,
            words.limits_text(problem.limits),
            str(len(problem.solutions)),
            str(sum(solution.expected != PASSES for solution in problem.solutions)),
        ]
        for problem in problems
    ]
    headers = ["problem", "title", "limits", "solutions", "known-bad"]
    show(table(headers, rows, right=(3, 4)) or ["There are no problems here."])


def show_problem(problem: Problem) -> None:
    facts = [
        ("Limits", words.limits_text(problem.limits)),
        ("Reference", problem.reference.name if problem.reference else "none"),
        ("Checker", words.checker_name(problem)),
        ("Samples", str(len(problem.samples))),
    ]
    lines: list[Line] = [Span(one_line(words.problem_name(problem)), STRONG)]
    lines += [[Span(f"{label:11}", FAINT), one_line(text)] for label, text in facts]
    if problem.format:
        for title, text in (("Format", problem.format.text), ("Where", problem.format.where)):
            if text.strip():
                lines += ["", Span(title, STRONG), *indented(text.strip().splitlines())]
    variants = table(["solution", "language", "expected"], map(_variant, problem.solutions))
    lines += ["", *(variants or ["It has no solutions yet."])]
    lines += [[Span("note: ", WARNING), word(note)] for note in (*problem.notes, *problem.remarks)]
    show(lines)


def _variant(solution: Solution) -> list[Piece]:
    language = solution.source.language
    name = Span(f"{language.name} (not installed)", FAINT)
    style = GOOD if solution.expected == PASSES else WARNING
    return [
        solution.name,
        name if missing_toolchain(language) else language.name,
        Span("|".join(words.expected_verdicts(solution)), style),
    ]


def problem_object(problem: Problem) -> Object:
    return {
        "id": problem.id,
        "title": problem.title,
        "time_limit": problem.limits.seconds,
        "memory_limit": problem.limits.memory_mb,
        "reference": problem.reference.name if problem.reference else None,
        "checker": words.checker_name(problem),
        "samples": len(problem.samples),
        "format": problem.format.text if problem.format else None,
        "where": problem.format.where if problem.format else None,
        "solutions": [
            {
                "solution": solution.name,
                "path": words.shown_path(solution.source.path),
                "language": solution.source.language.key,
                "expected": words.expected_verdicts(solution),
                "missing": missing_toolchain(solution.source.language),
            }
            for solution in problem.solutions
        ],
        "notes": [word(note) for note in (*problem.notes, *problem.remarks)],
    }


def show_diagnosis(diagnosis: "Diagnosis") -> None:
    languages: list[list[Piece]] = [
        [each.name, _health(each), each.missing or each.version[:70]]
        for each in diagnosis.languages
    ]
    lines = table(["language", "self-test", "toolchain"], languages)
    for each in diagnosis.languages:
        if not each.passed and not each.missing:
            reason = each.reason.strip().split("\n")[:15]
            lines += ["", Span(one_line(each.name), STRONG), *indented(reason)]
    limits: list[list[Piece]] = [
        [each.name, Span("yes", GOOD) if each.enforced else Span("no", WARNING), each.detail]
        for each in diagnosis.limits
    ]
    lines += ["", *table(["limit", "enforced", "how"], limits)]
    show([*lines, "", [Span("Backend ", FAINT), diagnosis.backend]])


def _health(language: "LanguageHealth") -> Span:
    from judge.workflows.doctor import NO_SELF_TEST

    if language.passed:
        return Span("passed", GOOD)
    if language.missing:
        return Span("not installed", WARNING)
    return Span("none", FAINT) if language.reason == NO_SELF_TEST else Span("failed", BAD)


def diagnosis_object(diagnosis: "Diagnosis") -> Object:
    return {
        "schema": SCHEMA,
        "healthy": diagnosis.healthy,
        "backend": diagnosis.backend,
        "languages": [asdict(each) for each in diagnosis.languages],
        "limits": [asdict(each) for each in diagnosis.limits],
    }
