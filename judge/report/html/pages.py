"""Self-contained pages: no scripts, nothing fetched, and every value escaped."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.drawing import Graph, Grid, Picture, Table
from judge.inputs.stages import Stage
from judge.report import excerpts
from judge.report.files import write_report
from judge.report.html import graph_layout
from judge.report.messages import failure_words, run_words, words
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.safe import one_line, pasteable, printable
from judge.report.status import Status, status_of
from judge.results import Outcome, Report

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

_SERIES_COLOURS = 10  # --series-0 and so on in base.css


def render(template: str, **context: object) -> str:
    """Templates extend base.html, and find `picture`, `failure` and `verdict` in macros.html."""
    return _environment().get_template(template).render(context)


def write_page(path: Path, template: str, **context: object) -> None:
    write_report(path, render(template, **context).encode())


def write_stress_page(report: Report, replay: Replay, path: Path) -> None:
    stages = run_words.in_stage_order({s: 1 for each in report.outcomes for s in _stages_of(each)})
    write_page(path, "stress.html", report=report, replay=replay, stages=stages)


def _stages_of(outcome: Outcome) -> list[str]:
    failed_in = [outcome.failure.stage] if outcome.failure else []
    return [*failed_in, *run_words.in_stage_order(outcome.cases)]


def picture(drawn: Picture) -> "Markup":
    from markupsafe import Markup

    source = '{% import "macros.html" as macros %}{{ macros.picture(drawn) }}'
    return Markup(_environment().from_string(source).render(drawn=drawn))


def chart_style() -> Any:
    """A pygal style that takes its colours from the page, so that it suits light and dark."""
    from pygal.style import Style

    class PageStyle(Style):  # type: ignore[misc]
        background = plot_background = "transparent"
        foreground = foreground_strong = "var(--text)"
        foreground_subtle = "var(--faint)"
        guide_stroke_color = major_guide_stroke_color = "var(--line)"
        font_family = "system-ui, sans-serif"
        label_font_size = major_label_font_size = 12
        opacity = opacity_hover = "1"
        colors = tuple(f"var(--series-{k})" for k in range(_SERIES_COLOURS))
        value_colors = ("var(--text)",) * _SERIES_COLOURS

    return PageStyle()


def chart(drawn: Any) -> "Markup":
    """A pygal chart as inline SVG without its scripts. Pass its labels through `one_line`."""
    from markupsafe import Markup
    from pygal.etree import etree

    drawn.js = ()
    root = drawn.render_tree()
    for parent in list(root.iter()):
        for child in list(parent):
            if str(child.tag).endswith("script"):
                parent.remove(child)
    return Markup(etree.tostring(root, encoding="unicode"))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    def as_text(value: object) -> object:
        return value if isinstance(value, Markup) else printable(_stringy(value))

    environment = Environment(
        loader=PackageLoader("judge.report.html"),
        autoescape=True,
        finalize=as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        words=words,
        run_words=run_words,
        failure_words=failure_words,
        Status=Status,
        status_of=status_of,
        word=word,
        Stage=Stage,
        excerpts=excerpts,
        graph_layout=graph_layout,
    )
    environment.filters.update(one_line=one_line, pasteable=pasteable, thousands="{:,}".format)
    environment.tests.update(
        grid=lambda value: isinstance(value, Grid),
        graph=lambda value: isinstance(value, Graph),
        table=lambda value: isinstance(value, Table),
    )
    return environment


def _stringy(value: object) -> str | bytes:
    return value if isinstance(value, bytes) else str(value)
