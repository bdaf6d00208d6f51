"""What `judge list` and `judge doctor` show."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from judge.problems.problem import PASSES, Problem, Solution
from judge.programs.languages import missing_toolchain
from judge.report.messages import run_words, words
from judge.report.messages.sentences import word
from judge.report.terminal.layout import heading, indented, labelled, sections, table, tagged
from judge.report.terminal.lines import BAD, FAINT, GOOD, STRONG, WARNING, Piece, Span, show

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
    headers = ["problem", "title", "limits", "solutions", "meant to fail"]
    show(table(headers, rows, right=(3, 4), wrap=1) or [words.NO_PROBLEMS])


def show_remembered(rows: Sequence[Sequence[str]]) -> None:
    show(sections(table(["your file", "last run", "remembered options"], rows, wrap=2)))


def show_titles(titles: Mapping[str, str]) -> None:
    rows: list[list[Piece]] = [[Span(id, STRONG), title] for id, title in titles.items()]
    show(table(["problem", "title"], rows, wrap=1))


def show_problem(problem: Problem) -> None:
    facts = [
        ("Limits", words.limits_text(problem.limits)),
        ("Reference", problem.reference.name if problem.reference else "none"),
        ("Compare", run_words.comparing(problem)),
        ("Samples", str(len(problem.samples))),
    ]
    lines = [heading(words.problem_name(problem)), *labelled(facts, margin=11)]
    if problem.format:
        for title, text in (("Format", problem.format.text), ("Where", problem.format.where)):
            if text.strip():
                lines += ["", heading(title), *indented(text.strip().splitlines())]
    variants = table(["solution", "language", "meant to get"], map(_variant, problem.solutions))
    lines += ["", *(variants or [words.NO_SOLUTIONS])]
    show(lines + tagged("note", map(word, (*problem.notes, *problem.cautions()))))


def _variant(solution: Solution) -> list[Piece]:
    language = solution.source.language
    name = Span(f"{language.name} (not installed)", FAINT)
    style = GOOD if solution.expected == PASSES else WARNING
    return [
        solution.name,
        name if missing_toolchain(language) else language.name,
        Span("|".join(words.expected_verdicts(solution)), style),
    ]


def show_diagnosis(diagnosis: "Diagnosis") -> None:
    languages: list[list[Piece]] = [
        [each.name, _health(each), each.missing or each.version[:70]]
        for each in diagnosis.languages
    ]
    lines = table(["language", "self-test", "compiler or interpreter"], languages, wrap=2)
    for each in diagnosis.languages:
        if not each.passed and not each.missing:
            reason = each.reason.strip().split("\n")[:15]
            lines += ["", heading(each.name), *indented(reason)]
    limits: list[list[Piece]] = [
        [each.name, Span("yes", GOOD) if each.enforced else Span("no", WARNING), each.detail]
        for each in diagnosis.limits
    ]
    lines += ["", *table(["limit", "enforced", "how"], limits, wrap=2)]
    show([*lines, "", f"Programs are run and measured by the {diagnosis.backend} backend."])


def _health(language: "LanguageHealth") -> Span:
    if language.passed:
        return Span("passed", GOOD)
    if language.missing:
        return Span("not installed", WARNING)
    return Span("failed", BAD) if language.has_self_test else Span("none", FAINT)
