"""The screen in a real process, on a pipe and on a terminal."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from judge.errors import ProblemFailure
from judge.report.exports.json_report import diagnosis_object, problem_object
from judge.report.terminal import listing, output
from judge.report.terminal.layout import table, tagged
from judge.report.terminal.lines import show
from judge.report.terminal.screen import Screen
from judge.results import Found, Note, Progress
from judge.workflows.doctor import Diagnosis, LanguageHealth, LimitHealth
from tests.report.reports import CONTROLS, HOSTILE, notice, outcome, replay, report, wrong

ROOT = Path(__file__).parents[2]
SHOW = """
import sys
from judge.report.terminal.screen import Screen
from judge.results import Found, Note, Progress
from tests.report.reports import notice, HOSTILE, hostile_report

done = hostile_report()
with Screen(lambda outcome: "judge " + "x" * 300) as screen:
    screen.header(done.problem, 7)
    for event in (Progress("small", 5, HOSTILE), Note(notice(HOSTILE)), Found(done.outcomes[0])):
        screen.listen(event)
    screen.summary(done)
"""
DATA = """
import sys
from judge.report.exports.json_report import emit, report_object
from judge.report.terminal.output import emit_bytes
from tests.report.reports import hostile_report, replay

emit(report_object(hostile_report(), replay))
emit_bytes(b"1 2\\n")
print("rich" in sys.modules)
"""


def environment(**extra):
    kept = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    return kept | {"TERM": "xterm", "COLUMNS": "80", "PYTHONIOENCODING": "utf-8"} | extra


def on_a_terminal(**extra):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-c", SHOW]
    shown = b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, cwd=ROOT, env=environment(**extra)
    ) as process:
        os.close(theirs)
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # how Linux says that the other side has closed
            pass
    os.close(ours)
    assert process.returncode == 0, shown
    return shown.decode().replace("\r\n", "\n")


def test_a_terminal_gets_our_colours_and_nobody_elses_codes():
    shown = on_a_terminal()
    assert "\x1b[1;7;31mWA" in shown
    assert "judge " + "x" * 300 in shown
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l"), "the cursor is shown again"
    text = re.sub(r"\x1b\[([\d;]*m|\?25[hl]|2K|1A)", "", shown)
    assert "[red]<img src=x>" in text
    assert not set(text) & set(CONTROLS)


def test_no_color_gives_plain_text():
    shown = on_a_terminal(NO_COLOR="1")
    assert not set(shown) & set(CONTROLS + "\r")
    closing = shown[shown.index("FAILED") :].splitlines()
    assert len(closing[-1]) <= 80 < len(" ".join(closing)), "prose is wrapped between words"


def printed(lines, monkeypatch, columns):
    """As on a terminal of this width that takes no colour."""
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal)
        patch.setenv("COLUMNS", str(columns))
        patch.setenv("NO_COLOR", "1")
        show(lines())
    return terminal.getvalue().splitlines()


def test_prose_wraps_by_width_under_its_label_and_keeps_a_path_whole(monkeypatch):
    text = f"{'미로 탈출 ' * 12}{'folder/' * 10} :smile: [bold]"
    first, *middle, path, last = printed(lambda: tagged("note", [text]), monkeypatch, 40)
    assert first.startswith("note: 미로")
    assert all(30 < cell_len(line) <= 40 for line in (first, *middle[:-1]))
    assert (path, last) == (f"      {'folder/' * 10}", "      :smile: [bold]")


def test_data_reaches_a_terminal_as_it_is(monkeypatch):
    data = ["1\t2  ", "", "9 " * 50]
    assert printed(lambda: data, monkeypatch, 40) == data


def test_only_the_chosen_column_of_a_table_narrows(monkeypatch):
    rows = [["a long name.py", "[red]미로 탈출 " * 4, "1 000"]]
    shown = printed(lambda: table(["name", "title", "n"], rows, [2], wrap=1), monkeypatch, 40)
    assert [cell_len(line) for line in shown[:3]] == [40] * 3
    assert shown[2].startswith("a long name.py  [red]미로") and shown[2].endswith("1 000")
    assert "".join(shown).count("탈출") == 4
    assert shown == [line.rstrip() for line in shown]


def test_a_pipe_gets_plain_text_in_its_own_encoding():
    done = subprocess.run(
        [sys.executable, "-c", SHOW],
        capture_output=True,
        cwd=ROOT,
        env=environment(PYTHONIOENCODING="ascii"),
        check=True,
    )
    assert not set((done.stdout + done.stderr).decode("ascii")) & set(CONTROLS)
    assert done.stdout.splitlines()[-1].startswith(b"FAILED"), "and prose is not wrapped"


def test_json_and_generated_inputs_are_printed_without_importing_rich():
    done = subprocess.run([sys.executable, "-c", DATA], capture_output=True, cwd=ROOT, check=True)
    assert done.stdout.endswith(b"}\n1 2\nFalse\n")


@pytest.mark.parametrize("script", [SHOW, DATA], ids=["screen", "json"])
def test_a_closed_pipe_does_not_stop_the_run(script):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", script + "sys.exit(42)"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writer)
    assert done.returncode == 42, done.stderr


def test_a_failure_is_printed_when_found_and_only_then(capsys):
    failed = outcome(failure=wrong())
    with Screen(replay) as screen:
        screen.listen(Found(failed))
        assert "Input\n2\n1 3\n" in capsys.readouterr().out
        screen.summary(report(failed))
    assert "Input\n" not in capsys.readouterr().out


def test_the_same_failure_in_another_solution_is_not_repeated(capsys):
    failures = {"a.py": wrong(), "b.py": wrong(), "c.py": wrong(b"5\n")}
    Screen(replay).summary(report(*(outcome(*each) for each in failures.items())))
    shown = capsys.readouterr().out
    assert shown.count("Input\n") == 2
    assert "The same input and output as a.py, above.\njudge test sum b.py\n" in shown


def test_quiet_leaves_stdout_to_the_json(capsys):
    done = report(outcome(failure=wrong()))
    with Screen(replay, quiet=True) as screen:
        screen.header(done.problem, 7)
        for event in (Progress("small", 5), Note(notice("hello")), Found(done.outcomes[0])):
            screen.listen(event)
        screen.summary(done)
    out, err = capsys.readouterr()
    assert out == ""
    assert "trying small inputs: 5 inputs so far" in err
    assert "note: hello" in err


def test_a_problems_failure_shows_its_input(capsys):
    output.show_error(ProblemFailure("the reference crashed: \x1b[2J", b"2\n1 3\n"))
    assert capsys.readouterr().err == "error: the reference crashed: \\x1b[2J\n\nInput\n2\n1 3\n"


def test_generated_bytes_reach_a_pipe_unchanged(capsysbinary):
    output.emit_bytes(b"\xff\r\n1")
    assert capsysbinary.readouterr().out == b"\xff\r\n1"


def test_listings(capsys):
    problem = report(outcome(HOSTILE), outcome("bad.py", expect="TLE|WA")).problem
    broken = LanguageHealth("c", "C", "gcc 12", None, False, f"CE: {HOSTILE}")
    diagnosis = Diagnosis("linux", (broken,), (LimitHealth("network", False, "open"),))
    listing.show_problems([problem])
    listing.show_problem(problem)
    listing.show_diagnosis(diagnosis)
    shown = " ".join(capsys.readouterr().out.split())
    for row in ("sum Sum (합) 2 s, 256 MB 2 1", " WA|TLE", "C failed gcc 12", "network no open"):
        assert row in shown
    assert not set(shown) & set(CONTROLS)
    assert problem_object(problem)["solutions"][1]["expected"] == ["WA", "TLE"]
    assert diagnosis_object(diagnosis)["healthy"] is False
