import json
import subprocess
import sys

import pytest

SUM = "input(); print(sum(map(int, input().split())))\n"
CALL = ["mine.py", "--against", "brute.py", "--format", "N; A[N]", "--where", "1 <= N, A <= 50"]


@pytest.fixture
def bench(tmp_path):
    (tmp_path / ".judge").mkdir()
    (tmp_path / "brute.py").write_text(SUM)
    (tmp_path / "mine.py").write_text(f"{SUM}# mine\n")

    def run(*options):
        command = [sys.executable, "-m", "judge", "bench", *CALL, "--family", "random"]
        command += ["--time", "0", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_save_then_compare(bench, tmp_path):
    first = bench("--save", "before", "--json", "--size", "20", "--html", "page.html")
    (result,) = json.loads(first.stdout)["results"]
    assert (first.returncode, result["verdict"], result["rank"]) == (0, "AC", 1)
    assert "<svg" in (tmp_path / "page.html").read_text(encoding="utf-8")
    second = bench("--baseline", "before", "--markdown")
    assert second.returncode == 0
    assert "Timed at about 20 values" in second.stdout
    assert "| against before" in second.stdout


def test_a_wrong_solution_exits_with_1_and_saves_no_times(bench, tmp_path):
    (tmp_path / "mine.py").write_text("print(0)\n")
    done = bench("--save", "before")
    assert done.returncode == 1
    assert "judge test mine.py --case" in done.stdout
    assert "nothing is saved" in done.stderr


@pytest.mark.parametrize("options", [["--json", "--csv"], ["--baseline", "none"]])
def test_a_wrong_call_exits_with_2(bench, options):
    done = bench(*options)
    assert (done.returncode, done.stderr[:7]) == (2, "error: ")
