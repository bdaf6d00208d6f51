import os
import pty
import select
import subprocess

from tests.cli.desk import FORMAT, JUDGE, QUICK, RIGHT, read_until

DOUBLES = "import sys\nprint('asked', file=sys.stderr)\nprint(2 * int(input()))\n"


def test_the_streams_are_passed_through_from_a_file_or_a_pipe(empty):
    empty.write({"풀이.py": DOUBLES, "1.in": "\ufeff21\r\n"})
    for done in (empty.run("run 풀이.py 1.in"), empty.run("run 풀이.py", input="21")):
        assert done.stdout == "42\n"
        assert done.stderr.startswith("asked\n")
        assert done.stderr.endswith(" MB of 544 MB\n") and " s of 8 s, " in done.stderr
    assert not (empty.folder / ".judge").exists()


def test_a_file_that_only_defines_functions_says_how_to_call_one(empty):
    defined = "def double(x):\n    return 2 * x\n\ndef half(x):\n    return x // 2\n"
    empty.write({"defs.py": defined, "quiet.py": defined + "\nhalf(4)\n"})
    said = empty.run("run defs.py", input="4").stderr
    assert "only defines double, half. To call one, pass --function NAME" in said
    assert empty.run("run defs.py --function double", input="4").stdout == "8\n"
    assert "--function" not in empty.run("run quiet.py", input="4").stderr


def test_a_failure_is_named_and_is_exit_1(empty):
    slow = "import time\nwhile time.process_time() < 5: pass"
    empty.write({"crash.py": "print('so far')\n1 / 0", "slow.py": slow, "broken.py": "def"})
    done = empty.run("run crash.py", 1, input="")
    assert done.stdout == "so far\n" and "\ncrash.py:2:1: ZeroDivisionError" in done.stderr
    assert empty.json("run slow.py --time-limit 0.1", 1, input="")["verdict"] == "TLE"
    assert "CE: " in empty.run("run broken.py", 1, input="").stderr
    assert "cannot read none.in" in empty.run("run crash.py none.in", 2).stderr


def test_it_has_the_limits_of_the_files_problem(empty):
    empty.write({"mine.py": RIGHT})
    empty.run(f"stress mine.py {FORMAT} {QUICK} --time-limit 1.5")
    assert empty.json("run mine.py", input="1\n5\n")["time_limit"] == 1.5


def test_typed_input_is_answered_line_by_line(empty):
    empty.write({"echo.py": "for _ in range(2): print(2 * int(input()))"})
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*JUDGE, "run", "echo.py"], cwd=empty.folder, **streams) as process:
        try:
            for typed, awaited in ((b"", b"type the input"), (b"21\n", b"42"), (b"50\n", b"100")):
                os.write(ours, typed)
                seen = b""
                while awaited not in seen:
                    assert select.select([ours], [], [], 60)[0], seen
                    seen += os.read(ours, 1000)
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_watch_runs_again_on_a_save(empty):
    empty.write({"mine.py": DOUBLES, "1.in": "21\n"})
    with empty.start("run mine.py 1.in --watch") as process:
        read_until(process.stdout, "42")
        empty.write({"1.in": "50\n"})
        assert read_until(process.stdout, "100") == "100\n"
