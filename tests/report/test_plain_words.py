"""The screen describes inputs and problems in words, and leaves their codes to the JSON."""

import pytest

from judge.inputs.stages import STAGES, Stage
from judge.notices import Notice
from judge.report.messages.input_words import an_input
from judge.report.messages.progress_words import doing
from judge.report.messages.run_words import coverage_facts
from judge.report.messages.sentences import word
from judge.report.messages.words import problem_name
from judge.results import Progress, SlowestRecipe
from judge.values import replace
from tests.report.reports import outcome, report


@pytest.mark.parametrize(
    ("stage", "case", "phrase"),
    [
        ("samples", "sample 2", "sample 2"),
        ("samples", "a.in", "the sample a.in"),
        ("small", "case 3 from gen.py", "an input from gen.py (case 3)"),
        ("small", "an input like the samples, after case 1", "an input like the samples"),
        ("large", "largest, random", "a random input of the largest size"),
        ("large", "large, ascending", "a large input (ascending)"),
        ("large", "large but for N", "a large input with a low N"),
        ("large", "large but for N, ascending", "a large input with a low N (ascending)"),
        ("large", "every count high", "an input with every count at its highest"),
        ("large", "about 2,000 values", "a random input of about 2,000 values"),
        ("large", "at most 3,000 values, sparse", "an input of at most 3,000 values (sparse)"),
        ("worst", "snake, 9×9", "one of the problem's worst cases (snake, 9×9)"),
    ],
)
def test_an_input_is_described(stage, case, phrase):
    assert an_input(case, Stage(stage)) == phrase


@pytest.mark.parametrize("stage", STAGES.values())
def test_every_stage_has_words(stage):
    assert an_input("x", stage) != "x"
    assert doing(Progress(stage, 0)) != stage


def test_stages_that_take_turns_are_named_once():
    progress = Progress("tiny and small and guided", 1200, "3 s left")
    assert doing(progress) == "trying small inputs: 1,200 inputs so far, 3 s left"


@pytest.mark.parametrize(
    ("title", "name"),
    [("against a.py", "mine.py against a.py"), ("Two Sum", "Two Sum: mine.py against a.py")],
)
def test_a_problem_made_of_options_is_named_by_its_files(title, name):
    mine, reference = outcome().solution, outcome("a.py").solution.source
    problem = replace(report(outcome()).problem, solutions=(mine,), reference=reference)
    assert problem_name(replace(problem, id="adhoc-89cda3", title=title)) == name


@pytest.mark.parametrize(
    ("words", "said"),
    [("A falls; N is high", " (A falls; N is high)"), ("A falls; N is high; B is 1", "")],
)
def test_a_summary_leaves_out_a_long_recipe(words, said):
    slow = outcome(slowest_case=words, hardest=SlowestRecipe(None, words, 0.5))
    assert dict(coverage_facts(report(slow)))["Slowest"].endswith(f"built to be slow{said}")


def test_so_it_does_for_a_trap_of_the_large_stage():
    slow = outcome(slowest_case="x: the middle value; y: the middle value; g: open")
    assert dict(coverage_facts(report(slow)))["Slowest"].endswith("on an extreme input")


def test_the_last_line_leaves_out_the_rules_of_a_grammar():
    bounds = ["len(s) == 5", 'grammar(s, "Time = Hour : Sixty; Hour = [01][0-9]")']
    said = word(Notice("rests on assumed", bounds=bounds))
    assert said == "it assumed len(s) == 5 and a pattern for s"
