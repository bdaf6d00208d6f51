"""Reports to show, made of real comparisons."""

from pathlib import Path

from judge.checkers.compare import compare, first_difference
from judge.checkers.kinds import Comparison
from judge.drawing import Cell, Graph, Grid, Intervals, Plane, Table, Tree, Vertex
from judge.inputs.stages import Stage
from judge.model import Limits, Result, Run, Verdict
from judge.notices import Notice
from judge.problems.problem import Problem, Solution
from judge.programs.languages import load_languages
from judge.programs.sources import Source
from judge.results import Coverage, Failure, Matrix, Outcome, Report, Shrinking
from judge.values import replace

LIMITS = Limits(2, 256)
SAVED = Path(".judge/sum/cases/3fa9.in")
# Escape codes, a C1 control, a bidi override, an undecodable byte, a non-character and markup.
HOSTILE = "\x1b[2J\x9b1m\u202e\udcff\uffff\x00[red]<img src=x><script>document.title=1</script>&lt;"
CONTROLS = "\x1b\x9b\u202e\udcff\uffff\x00"


def notice(text):
    """What a report holds where it has this to say."""
    return Notice("lacks toolchain", missing=text)  # its sentence is that text alone


def replay(outcome):
    return f"judge test sum {outcome.solution.name}"


def wrong(output=b"-1\n", answer=b"4\n", *, stderr=b"", mode="lines", **fields):
    comparison = Comparison(mode, absolute=1e-6 if mode == "float" else None)
    run = Run(0, None, 0.02, 0.03, 9.1, output, stderr)
    result = replace(compare(comparison, output, answer), run=run)
    difference = first_difference(comparison, output, answer)
    failure = Failure(
        result, Stage.SMALL, "case 41", b"2\n1 3\n", answer, difference, input_file=SAVED
    )
    return replace(failure, **fields)


def stopped(verdict, reason, **fields):
    return replace(wrong(b""), result=Result(verdict, reason), difference=None, **fields)


def uncompiled(message):
    return Failure(Result(Verdict.CE, message), Stage.BUILD, "")


def outcome(name="mine.py", failure=None, expect="AC", **fields):
    source = Source(name, Path(name), "", load_languages()["python"])
    solution = Solution(source, frozenset(map(Verdict, expect.split("|"))))
    cases = {Stage.SAMPLES: 1, Stage.SMALL: 1200}
    measured = {"cpu_seconds": 0.5, "memory_mb": 9.1, "slowest_case": "large 3"}
    return replace(Outcome(solution, LIMITS, failure, cases=cases, **measured), **fields)


def report(*outcomes, **fields):
    problem = Problem("sum", LIMITS, "Sum (합)", solutions=tuple(o.solution for o in outcomes))
    answers = (("-1", 600), ("4", 3))
    coverage = Coverage(
        {Stage.SMALL: 1200, Stage.SAMPLES: 1}, notice("all of up to 5 values"), answers, 1200, 77
    )
    return replace(Report(problem, 7, 1.9, outcomes, coverage, complete=True), **fields)


def hostile_report():
    """HOSTILE in every place that a solution, a file name or a drawing can reach."""
    data = HOSTILE.encode("utf-8", "surrogateescape")
    cell = Cell(HOSTILE, "start")
    pictures = (
        Grid([[cell, Cell("#", "wall")]], [(cell, HOSTILE)]),
        Graph([(1, 2, HOSTILE), (1, 2, "3"), (2, 2, "1")], True, {HOSTILE: [1, 2, 3]}),
        Table([HOSTILE], [[HOSTILE]], marked=0),
        Tree(Vertex(HOSTILE, HOSTILE), [None, Tree(Vertex("2"), label=HOSTILE)]),
        Plane([(0, 0, HOSTILE), (1, 2, "2")], caption=HOSTILE),
        Intervals([HOSTILE, "2"], [(0, 1, HOSTILE)]),
        HOSTILE,
    )
    failure = wrong(data, data + b"!", stderr=data, input=data, case=HOSTILE, pictures=pictures)
    failure = replace(
        failure,
        result=replace(failure.result, reason=HOSTILE, transcript=HOSTILE),
        shrinking=Shrinking(data * 2, 3, inferred=True, original_file=Path(HOSTILE)),
        input_file=Path(HOSTILE),
    )
    done = report(
        outcome(HOSTILE, failure),
        outcome("ce.c", uncompiled(f"{HOSTILE}\n{HOSTILE}")),
        outcome(f'" onclick="{HOSTILE}', slowest_case=f'" onclick="{HOSTILE}'),
        outcome("absent.kt", skipped=notice(HOSTILE)),
        warnings=(notice(HOSTILE),),
        matrix=Matrix((failure,), (((HOSTILE,), (failure.result,)),)),
    )
    coverage = replace(done.coverage, answers=((HOSTILE, 5),))
    return replace(done, coverage=coverage, problem=replace(done.problem, title=HOSTILE))
