import os
import signal
import subprocess
import sys
from concurrent.futures import wait
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from judge.errors import JudgeError, ProblemFailure, UsageError
from judge.process.pool.pool import JobLost, JobStarter, Pool
from tests.process import pool_tasks as tasks

ROOT = Path(__file__).parents[2]


def prepared(jobs, *args, imports=()):
    pool = Pool(jobs, imports)
    pool.prepare(tasks.Context, *args)
    return closing(pool)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_tasks_share_a_context_and_keep_their_order():
    with prepared(1) as pool:
        futures = [pool.submit(tasks.count) for _ in range(200)]
        assert [future.result() for future in futures] == list(range(1, 201))
        large = bytes(range(256)) * 20_000
        assert pool.submit(tasks.echo, large).result() == large


def test_a_job_is_set_apart_from_the_current_folder_and_the_protocol(tmp_path, monkeypatch, capfd):
    (tmp_path / "random.py").write_text("raise SystemExit('a solution was imported')")
    monkeypatch.setattr(sys, "path", ["", str(tmp_path), *sys.path])
    seen = []
    for _ in range(2):
        with prepared(1, imports=["random", "colorsys"]) as pool:
            assert pool.submit(tasks.chatter).result() == ""
            seen.append(pool.submit(tasks.surroundings).result())
    assert seen[0]["main"]
    assert {"random", "colorsys"} <= seen[0]["modules"]
    assert not {"", str(tmp_path)} & set(seen[0]["path"])
    assert seen[0]["hash"] == seen[1]["hash"]
    assert capfd.readouterr() == ("", "through Python\nthrough the descriptor\n" * 2)


def test_exceptions_come_back_and_the_job_lives_on():
    with prepared(1) as pool:
        pool.submit(tasks.count)
        problem, stubborn, exited, unpicklable, bug = (
            pool.submit(tasks.fail, how).exception()
            for how in ("problem", "stubborn", "exit", "unpicklable", "bug")
        )
        assert pool.submit(tasks.count).result() == 2
    assert (type(problem), problem.input) == (ProblemFailure, b"1 2\n")
    assert (type(stubborn), str(stubborn), stubborn.exit_code) == (JudgeError, "one and two", 2)
    assert "SystemExit: 4" in str(exited)
    assert isinstance(unpicklable, TypeError)
    assert isinstance(bug, ZeroDivisionError)
    assert "pool_tasks.py" in bug.__notes__[0]


def test_a_context_that_cannot_be_made_fails_every_task():
    with closing(Pool(1)) as pool:
        pool.prepare(tasks.refuse)
        for _ in range(2):
            with pytest.raises(UsageError, match="no context"):
                pool.submit(tasks.count).result()


@pytest.mark.parametrize(("how", "words"), [("die", "exit code 7"), ("killed", "signal 9")])
def test_a_job_that_dies_is_reported_and_replaced(how, words):
    with prepared(1) as pool:
        with pytest.raises(JobLost, match=words):
            pool.submit(tasks.fail, how).result()
        assert pool.submit(tasks.count).result() == 1


def test_nothing_overlaps_a_task_that_runs_alone(tmp_path):
    with prepared(3) as pool:
        futures = [pool.submit(tasks.span, 0.02, alone=k % 4 == 3) for k in range(12)]
        spans = [future.result() for future in futures]
        for k in (3, 7, 11):
            assert all(end <= spans[k][0] for _, end in spans[:k])
            assert all(start >= spans[k][1] for start, _ in spans[k + 1 :])
        pool.submit(tasks.span, 0.02, alone=True)
        for _ in range(3):
            pool.submit(tasks.hold, tmp_path)
        assert len(tasks.holders(tmp_path, 3)) == 3


def test_a_cancelled_task_never_runs(tmp_path):
    with prepared(1) as pool:
        pool.submit(tasks.hold, tmp_path)
        assert pool.submit(tasks.count).cancel()
        (tmp_path / "go").touch()
        assert pool.submit(tasks.count).result() == 1


def test_closing_kills_busy_jobs_and_settles_every_future(tmp_path):
    with prepared(1) as pool:
        running, waiting = pool.submit(tasks.hold, tmp_path), pool.submit(tasks.count)
        [pid] = tasks.holders(tmp_path, 1)
    assert tasks.has_ended(pid)
    assert not wait([running, waiting], timeout=0).not_done
    assert waiting.cancelled()
    assert isinstance(running.exception(), JobLost)


def test_an_idle_job_closes_its_context(tmp_path):
    with prepared(1, tmp_path) as pool:
        pool.submit(tasks.count).result()
    assert len(list(tmp_path.glob("closed-*"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every job is a new interpreter")
def test_pools_share_their_imports_and_nothing_else_and_outlive_the_forker():
    before = set(psutil.Process().children())
    with closing(JobStarter(["colorsys"])) as starter:
        for is_killed in (False, True, False):
            with closing(Pool(1, shared=starter)) as pool:
                pool.prepare(tasks.Context)
                assert "colorsys" in pool.submit(tasks.surroundings).result()["modules"]
                (forker,) = set(psutil.Process().children()) - before
                if is_killed:
                    forker.kill()
                    tasks.wait_until(partial(tasks.has_ended, forker.pid))
                assert pool.submit(tasks.count).result() == 1
    assert set(psutil.Process().children()) == before


def start_judge(tmp_path, task, **env):
    """A script with no `__main__` guard, in a process group of its own like a shell's job."""
    script = tmp_path / "script.py"
    script.write_text(
        "import signal\n"
        "from judge.process.pool.pool import Pool\n"
        "from tests.process import pool_tasks as tasks\n"
        "signal.signal(signal.SIGINT, lambda *_: None)\n"
        "pool = Pool(1)\n"
        "pool.prepare(tasks.Context)\n"
        f"pool.submit(tasks.{task}, '.').result()\n"
    )
    env = os.environ | {"PYTHONPATH": str(ROOT)} | env
    return subprocess.Popen([sys.executable, script], env=env, start_new_session=True)


@pytest.mark.parametrize(
    ("task", "backend"),
    [("hold_the_interpreter" if sys.platform == "linux" else "hold", ""), ("hold", "portable")],
)
def test_a_busy_job_ends_when_the_judge_is_killed(tmp_path, task, backend):
    with start_judge(tmp_path, task, JUDGE_BACKEND=backend) as judge:
        [pid] = tasks.holders(tmp_path, 1)
        judge.kill()
    tasks.wait_until(lambda: tasks.has_ended(pid), seconds=15)


def test_jobs_do_not_hear_ctrl_c(tmp_path):
    with start_judge(tmp_path, "hold") as judge:
        tasks.holders(tmp_path, 1)
        os.killpg(judge.pid, signal.SIGINT)
        (tmp_path / "go").touch()
    assert judge.returncode == 0


def test_a_task_tells_what_it_has_so_far_and_can_be_abandoned():
    with prepared(1) as pool:
        running, waiting = pool.submit(tasks.think_aloud), pool.submit(tasks.think_aloud)
        tasks.wait_until(lambda: running.interim == "half way")
        pool.abandon(waiting)
        pool.abandon(running)
        assert pool.submit(tasks.count).result(timeout=30) == 1
        assert waiting.cancelled() and isinstance(running.exception(), JobLost)
