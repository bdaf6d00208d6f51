"""Floods of output, being killed, and a checker that accepts nothing."""

import contextlib
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.cli.desk import read_until
from tests.cli.test_mistakes import is_alive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def peak_mb(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@pytest.mark.parametrize(("pieces", "verdict"), [(3000, "OLE"), (200, "WA")])
def test_a_flood_leaves_the_judge_small(empty, pieces, verdict):
    flood = f"import sys\nfor _ in range({pieces}): sys.stdout.write('x ' * 50_000)\n"
    empty.write({"flood.py": flood, "brute.py": "print(1)\n"})
    line = "stress flood.py --against brute.py --format X --where '1 <= X <= 2' --jobs 1"
    peaks = {}
    with empty.start(line) as process:
        main = psutil.Process(process.pid)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error, OSError, IndexError):
                peaks |= {each.pid: peak_mb(each) for each in (main, *main.children())}
            time.sleep(0.05)
        assert f"{verdict} flood.py" in process.stdout.read()
    assert len(peaks) > 1 and sum(peaks.values()) < 200


@pytest.mark.parametrize("backend", ["linux", "portable"])
def test_nothing_outlives_a_killed_judge(desk, monkeypatch, backend):
    monkeypatch.setenv("JUDGE_BACKEND", backend)
    line = "stress largest wrong.py solutions/largest/right.py --time 100 --stage tiny --jobs 1"
    with desk.start(line) as process:
        read_until(process.stdout, "judge test largest wrong.py")
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    deadline = time.monotonic() + 5
    while any(map(is_alive, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert family and not any(map(is_alive, family))
    cases = desk.folder / ".judge/largest/cases"
    assert sorted(path.read_text() for path in cases.iterdir()) == ["-1\n", "1\n-1\n"]


def test_a_checker_that_rejects_the_reference_too_blames_nobody(desk):
    desk.write({"check.py": "def check(input, output, answer):\n    return 'never'\n"})
    done = desk.run("stress largest wrong.py --checker check.py --stage tiny --cases 3 --jobs 1", 3)
    assert "own answer is not accepted" in done.stderr and "WA" not in done.stdout
    assert not list(desk.folder.glob(".judge/*/cases/*"))
