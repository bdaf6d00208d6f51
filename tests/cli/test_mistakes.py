import os
import shlex
import signal
import subprocess
import sys

import psutil
import pytest

from judge.cli.main import make_app
from tests.cli.desk import read_until

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gen 14932", "did you mean 14923"),
        ("stress largest absent.py --jobs 1", "cannot read absent.py"),
        ("stress wrnog.py --jobs 1", "there is no file wrnog.py"),
        ("stress wrong.py --jobs 1", "nothing says which problem wrong.py solves"),
        ("stress wrong.py --against wrong.py --jobs 1", "nothing to make inputs from"),
        ("test wrong.py --tests solutions --jobs 1", "holds no test case"),
        ("stress largest --html wrong.py --jobs 1", "the name of a source file"),
        ("gen --format N --where '1 <= N <= K'", "--where, line 1, column 11"),
        ("test largest --stage small", "use `judge stress`"),
        ("new ../outside", "cannot be an id"),
        ("new largest", "already exists"),
    ],
)
def test_a_mistake_gets_one_message_and_exit_2(desk, monkeypatch, capsys, line, message):
    monkeypatch.chdir(desk.folder)
    assert make_app()(shlex.split(line), standalone_mode=False) == 2
    printed, complaint = capsys.readouterr()
    assert message in complaint and complaint.count("error:") == 1 and printed == ""


@pytest.mark.parametrize("option", ["--time nan", "--time-limit -1", "--cases 0", "--stage huge"])
def test_a_bad_value_is_exit_2(desk, option):
    complaint = desk.run(f"stress largest {option}", 2).stderr
    assert all(word in complaint for word in option.split())


@pytest.mark.parametrize("line", ["gen nothing", "stress largest --no-such-option"])
def test_with_json_an_error_is_an_object_too(desk, line):
    assert "no" in desk.json(line, 2)["error"]


def test_help_imports_nothing_slow():
    code = "import sys, judge.cli.main as m; m.make_app(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    slow = {"rich", "lark", "psutil", "hypothesis", "judge.cli.commands", "judge.model"}
    assert not slow & set(loaded)


def test_the_shell_completes_the_options_of_any_command(empty):
    asking = {
        "_JUDGE_COMPLETE": "complete_bash",
        "COMP_WORDS": "judge stress --wh",
        "COMP_CWORD": "2",
    }
    assert empty.run("", env=os.environ | asking).stdout.split() == ["--where", "--why"]


def test_a_terminal_that_is_not_utf_8(empty):
    done = empty.run("list", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert "Maze escape" in done.stdout and done.stdout.isascii()


@posix
@pytest.mark.parametrize("line", ["gen 14923", "--help"])
def test_a_reader_that_has_gone_causes_no_complaint(empty, line):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "judge", *line.split()],
            cwd=empty.folder,
            stdout=pipe,
            stderr=subprocess.PIPE,
        )
    assert done.stderr == b""


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interruption_reports_what_was_found_and_leaves_nothing(desk, name):
    line = "stress largest wrong.py solutions/largest/right.py --time 100 --jobs 1"
    with desk.start(line) as process:
        read_until(process.stdout, "judge test largest wrong.py")
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, name))
        assert "wrong.py" in process.stdout.read()
        assert process.wait() == 130 and "Traceback" not in process.stderr.read()
    assert family and not any(map(is_alive, psutil.wait_procs(family, timeout=2)[1]))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
