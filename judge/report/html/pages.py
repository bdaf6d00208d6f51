"""Filling in a page's template, with every value escaped; and the page of a stress run."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from judge.drawing import Graph, Grid, Intervals, Plane, Table, Tree
from judge.inputs.stages import Stage
from judge.report import excerpts
from judge.report.html import graph_layout, plot_layout, tree_layout
from judge.report.messages import bench_words, cause_words, failure_words, run_words, words
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.safe import one_line, pasteable, printable
from judge.report.status import Status, status_of
from judge.report.writing import write_report
from judge.results import Report


def _as_text(value: object) -> object:
    if isinstance(value, Markup):
        return value
    return printable(value if isinstance(value, bytes) else str(value))


_TEMPLATES = Environment(
    loader=PackageLoader("judge.report.html"),
    autoescape=True,
    finalize=_as_text,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(word=word, words=words, run_words=run_words, failure_words=failure_words)
_TEMPLATES.globals.update(cause_words=cause_words, Stage=Stage, Status=Status, status_of=status_of)
_TEMPLATES.globals.update(bench_words=bench_words, excerpts=excerpts, graph_layout=graph_layout)
_TEMPLATES.globals.update(plot_layout=plot_layout, tree_layout=tree_layout)
_TEMPLATES.filters.update(
    word=word, one_line=one_line, pasteable=pasteable, thousands="{:,}".format
)
_TEMPLATES.tests.update(
    grid=lambda value: isinstance(value, Grid),
    graph=lambda value: isinstance(value, Graph),
    tree=lambda value: isinstance(value, Tree),
    plane=lambda value: isinstance(value, Plane),
    intervals=lambda value: isinstance(value, Intervals),
    table=lambda value: isinstance(value, Table),
)


def write_page(path: Path, template: str, report: Report, replay: Replay, **more: object) -> None:
    page = _TEMPLATES.get_template(template).render(report=report, replay=replay, **more)
    write_report(path, page.encode())


def write_stress_page(report: Report, replay: Replay, path: Path) -> None:
    reached = Counter(each.failure.stage for each in report.outcomes if each.failure)
    for outcome in report.outcomes:
        reached.update(outcome.cases)
    write_page(path, "stress.html", report, replay, stages=run_words.in_stage_order(reached))
