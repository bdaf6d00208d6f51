import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from judge.drawing import Cell, Grid
from judge.errors import UsageError
from judge.report.exports.json_report import MAX_TEXT_BYTES, emit, report_object
from judge.report.exports.junit import write_junit
from tests.report.reports import (
    CONTROLS,
    HOSTILE,
    SAVED,
    hostile_report,
    notice,
    outcome,
    replay,
    report,
    uncompiled,
    wrong,
)


def failure_object(failure):
    return report_object(report(outcome(failure=failure)), replay)["results"][0]["failure"]


def test_the_keys_that_scripts_depend_on():
    found = report_object(report(outcome(failure=wrong()), outcome("good.py")), replay)
    top = {"schema": 1, "problem": "sum", "seed": 7, "cases": 1201, "seconds": 1.9}
    result = {"solution": "mine.py", "verdict": "WA", "cpu_seconds": 0.5, "memory_mb": 9.1}
    failure = {
        "input_file": str(SAVED),
        "expected_output": "4\n",
        "output": "-1\n",
        "stderr": "",
        "replay": "judge test sum mine.py",
        "drawing": None,
    }
    assert top.items() <= found.items()
    assert result.items() <= found["results"][0].items()
    assert failure.items() <= found["results"][0]["failure"].items()
    assert (found["results"][1]["verdict"], found["results"][1]["failure"]) == ("AC", None)


def test_the_drawing_is_the_pictures_as_plain_text():
    failure = wrong(pictures=(Grid([[Cell("S", "start"), Cell("#", "wall")]]), "No route."))
    assert failure_object(failure)["drawing"] == "S #\n\nNo route.\n"


def test_a_solution_that_was_not_judged_is_never_accepted():
    done = report(outcome("a.kt", skipped=notice("needs kotlinc")), outcome("b.py", cases={}))
    found = report_object(done, replay)
    assert found["results"] == []
    assert found["skipped"] == [
        {"solution": "a.kt", "reason": "needs kotlinc"},
        {"solution": "b.py", "reason": "no input was judged"},
    ]


def test_paths_are_relative_only_below_the_current_folder():
    outside = Path.cwd().parent / "elsewhere.in"
    assert failure_object(wrong(input_file=SAVED.absolute()))["input_file"] == str(SAVED)
    assert failure_object(wrong(input_file=outside))["input_file"] == str(outside)


def test_a_huge_output_is_capped_and_flagged():
    found = failure_object(wrong(b"1" * (MAX_TEXT_BYTES + 1)))
    assert (len(found["output"]), found["truncated"]) == (MAX_TEXT_BYTES, ["output"])


def test_a_compile_error_has_its_message_as_stderr():
    found = failure_object(uncompiled("a.c:1: error"))
    assert (found["stderr"], found["input_file"], found["input"]) == ("a.c:1: error", None, None)


def test_json_keeps_any_name_without_printing_its_controls(capsys):
    emit(report_object(hostile_report(), replay))
    printed = capsys.readouterr().out
    assert not set(printed) & set(CONTROLS)
    assert json.loads(printed)["results"][0]["solution"] == HOSTILE


def junit(done, folder):
    write_junit(done, replay, folder / "new" / "junit.xml")
    return ElementTree.parse(folder / "new" / "junit.xml").find("testsuite")


def test_junit_fails_what_the_exit_code_fails(tmp_path):
    done = report(
        outcome("good.py"),
        outcome("wrong.py", wrong()),
        outcome("declared.py", wrong(), "WA"),
        outcome("uncaught.py", expect="WA"),
        outcome("absent.kt", skipped=notice("needs kotlinc")),
    )
    suite = junit(done, tmp_path)
    assert [[part.tag for part in case] for case in suite.iter("testcase")] == [
        [],
        ["failure"],
        ["system-out"],
        ["failure"],
        ["skipped"],
    ]
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["5", "2", "1"]
    root = ElementTree.parse(next(tmp_path.rglob("*.xml"))).getroot()
    assert set(root.attrib) == {"name", "time", "tests", "failures", "errors"}  # Jenkins's schema
    assert "Input\n2\n1 3\n" in suite.find("testcase/failure").text


def test_an_interrupted_run_is_not_green_in_junit(tmp_path):
    assert junit(report(outcome(), interrupted=True), tmp_path).get("errors") == "1"


def test_junit_is_well_formed_whatever_a_solution_prints(tmp_path):
    suite = junit(hostile_report(), tmp_path)
    assert "<script>" in suite.find("testcase").get("name")
    assert "<script>" in suite.find("testcase/failure").text
    assert not set(ElementTree.tostring(suite, encoding="unicode")) & set(CONTROLS)


def test_a_path_that_cannot_be_written_is_the_users_mistake(tmp_path):
    with pytest.raises(UsageError, match="cannot write"):
        write_junit(report(outcome()), replay, tmp_path)
