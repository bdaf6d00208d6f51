from judge.drawing import Graph
from judge.problems.knowledge import Doubts, Provenance
from judge.report.html import pages
from judge.report.html.bench_page import write_bench_page
from judge.report.html.graph_layout import diagrams
from judge.report.safe import printable
from judge.values import replace
from tests.report.browser import open_page, parse
from tests.report.reports import CONTROLS, HOSTILE, hostile_report, outcome, replay, report
from tests.workflows.bench.examples import benchmark, timed


def test_in_a_browser_markup_stays_text_and_pictures_are_drawn(tmp_path):
    path = tmp_path / "stress.html"
    pages.write_stress_page(hostile_report(), replay, path)
    page = open_page(path)

    everything = page.find_all()
    assert not {each.tag for each in everything} & {"script", "img", "link", "iframe"}
    assert not [each for each in everything if {"src", "onclick"} & each.attributes.keys()]
    assert not set(page.text) & set(CONTROLS)

    name = printable(HOSTILE)
    (verdicts,) = page.find_all("table", id="verdicts")
    assert verdicts.find_all("th", scope="row")[0].text == name
    assert [each.text for each in verdicts.find_all("a")] == ["WA", "CE"]
    for link in page.find_all("a"):
        assert page.find_all("section", id=link.attributes["href"].removeprefix("#"))
    assert page.find_all("table", id="matrix")[0].find_all(class_="verdict")[0].text == "WA"

    (failure,) = page.find_all("section", id="failure-1")
    assert failure.find_all("pre", class_="copy")[0].text == name
    (grid,) = failure.find_all("svg", **{"aria-label": "grid"})
    assert [cell.text for cell in grid.find_all(class_="cell")] == [name, "#"]
    (graph,) = failure.find_all("svg", **{"aria-label": "graph"})
    assert [vertex.text for vertex in graph.find_all(class_="vertex")] == ["1", "2", "3"]
    assert len(graph.find_all("path")) == 4


def test_what_was_left_unread_or_assumed_is_listed_once(tmp_path):
    passed, doubts = report(outcome()), Doubts(("n is lucky",), ("n <= 777",))
    problem = replace(passed.problem, provenance=Provenance(doubts=doubts))
    path = tmp_path / "stress.html"
    pages.write_stress_page(replace(passed, problem=problem, notes=doubts.notices()), replay, path)
    text = parse(path.read_text(encoding="utf-8")).text
    assert (text.count("n is lucky"), text.count("n <= 777")) == (1, 1)


def test_a_route_takes_the_lightest_edge_and_shows_a_missing_one():
    edges = [(1, 2, "10"), (1, 2, "9"), (3, 2, "1")]
    for directed, last in ((True, ("?", "missing")), (False, ("1", "taken"))):
        (diagram,) = diagrams(Graph(edges, directed, {"printed": [1, 2, 3]}))
        marked = [(arc.label, arc.kind) for arc in diagram.arcs if arc.kind != "edge"]
        assert marked == [("9", "taken"), last]
        assert len({arc.label_at for arc in diagram.arcs}) == len(diagram.arcs)


def test_a_chart_has_no_script_and_its_labels_stay_text(tmp_path):
    write_bench_page(benchmark(timed("<b>x</b>", 0.2)), replay, tmp_path / "bench.html")
    (drawn,) = parse((tmp_path / "bench.html").read_text("utf-8")).find_all(id="bars")
    assert "<b>x</b>" in [label.text for label in drawn.find_all("text")]
    assert not drawn.find_all("script")
