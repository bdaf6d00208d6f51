"""Real Dask schedulers and workers, which the tests start on loopback and stop again."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import judge
from judge.errors import JudgeError, UsageError
from judge.model import Verdict
from judge.options import Options
from judge.problems.assemble import assemble
from judge.problems.flags import Flags
from judge.results import Progress
from judge.running.executors.executor import open_executor
from judge.values import replace
from judge.workflows.stress import stress
from tests.process import pool_tasks as tasks
from tests.support import need

ROOT = Path(__file__).parents[2]
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
OPTIONS = Options(seed=5, stages=("samples", "small"), cases=800)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy test machine must not look like an unreachable one."""
    if not os.environ.get("CI"):
        pytest.importorskip("distributed")
    monkeypatch.setattr("judge.running.executors.cluster.CONNECT_SECONDS", 40)


class Cluster:
    def __init__(self, folder, cleanup):
        self._folder, self._cleanup = folder, cleanup
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "scheduler", "--port=0", "--scheduler-file", file)
        tasks.wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"), 60)
        self.address = json.loads(file.read_text())["address"]

    def workers(self, *names, **env):
        """Each has a cache and a working folder of its own."""
        args = ("worker", self.address, "--nthreads=1", "--no-nanny")
        started = [self._start(name, *args, **env) for name in names]
        for name in names:
            log = self._folder / name / "log"
            tasks.wait_until(lambda log=log: "Registered to" in log.read_text(), 60)
        return started

    def _start(self, name, *args, **env):
        home = self._folder / name
        home.mkdir()
        own = {"JUDGE_CACHE": home / "cache", "DASK_TEMPORARY_DIRECTORY": home, "PYTHONPATH": ROOT}
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *args, *LOOPBACK],
                cwd=home,
                env=os.environ | {key: str(value) for key, value in (own | env).items()},
                stdout=log,
                stderr=log,
            )
        self._cleanup.callback(process.wait)
        self._cleanup.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path):
    with contextlib.ExitStack() as cleanup:
        yield Cluster(tmp_path, cleanup)


def mazes(folder, *names):
    problem = assemble("14923", Flags(), folder).problem
    chosen = tuple(each for each in problem.solutions if each.name in names)
    assert len(chosen) == len(names)
    return replace(problem, solutions=chosen)


def findings(problem, listen=lambda event: None, **where):
    with open_executor(**where) as executor:
        report = stress(problem, OPTIONS, executor, listen)
    return report.cases, [
        (each.verdict, each.cases, each.failure and (each.failure.case, each.failure.input))
        for each in report.outcomes
    ]


def is_idle(worker):
    return not psutil.Process(worker.pid).children()


def test_two_workers_report_what_local_jobs_do_even_if_one_is_killed(cluster, tmp_path):
    problem = mazes(tmp_path, "bfs_no_wand_dimension.py", "two_passes.py")
    expected = findings(problem, jobs=2)
    assert expected[0] >= OPTIONS.cases
    assert [verdict for verdict, *_ in expected[1]] == [Verdict.WA, Verdict.AC]

    workers = cluster.workers("one", "two")
    assert findings(problem, cluster=cluster.address) == expected
    tasks.wait_until(lambda: all(map(is_idle, workers)))

    killed_at = []

    def kill_in_mid_search(event):
        if isinstance(event, Progress) and event.cases > 100 and not killed_at:
            workers[0].kill()
            killed_at.append(event.cases)

    assert findings(problem, kill_in_mid_search, cluster=cluster.address) == expected
    assert killed_at[0] < OPTIONS.cases


def test_tasks_outlive_their_workers_and_a_lost_cluster_is_an_error(cluster, tmp_path, monkeypatch):
    [first] = cluster.workers("first")
    with open_executor(cluster=cluster.address) as executor:
        executor.prepare(mazes(tmp_path))
        held = executor.submit(tasks.hold, tmp_path, "kept")
        [job] = tasks.holders(tmp_path, 1)
        [second] = cluster.workers("second")  # it joins in mid-run, and gets the problem too
        first.terminate()
        tasks.holders(tmp_path, 2)
        (tmp_path / "go").touch()
        assert held.result() == "kept"
        tasks.wait_until(lambda: tasks.has_ended(job))
        assert executor.submit(tasks.fail, "problem").exception().input == b"1 2\n"

        monkeypatch.setattr("judge.running.executors.cluster.REJOIN_SECONDS", 0)
        second.kill()
        second.wait()
        with pytest.raises(JudgeError, match="lost all of its workers"):
            executor.submit(tasks.echo, 1).result()


def test_a_cluster_that_cannot_do_the_work_says_why(cluster, tmp_path, monkeypatch):
    need("g++")
    with monkeypatch.context() as patch, pytest.raises(UsageError, match="has no workers"):
        patch.setattr("judge.running.executors.cluster.CONNECT_SECONDS", 2)
        open_executor(cluster=cluster.address)

    cluster.workers("bare", PATH=tmp_path)
    with (
        open_executor(cluster=cluster.address) as executor,
        pytest.raises(
            UsageError, match=r"the worker tcp://127\S+ cannot run C\+\+: it needs g\+\+"
        ),
    ):
        executor.prepare(mazes(tmp_path, "bfs.cpp"))

    other = tmp_path / "elsewhere/judge"
    shutil.copytree(Path(judge.__file__).parent, other)
    (other / "__init__.py").write_text('__version__ = "0.0.1"\n')
    cluster.workers("old", PYTHONPATH=other.parent)
    with pytest.raises(UsageError, match=r"the worker \S+ has judge 0\.0\.1 .* but this is judge"):
        open_executor(cluster=cluster.address)


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("judge.running.executors.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(UsageError, match=f"cannot reach a Dask scheduler at {address}: "):
            open_executor(cluster=address)


@pytest.mark.parametrize("address", ["", "locl", "tcp://127.0.0.1", "127.0.0.1:99999"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(UsageError, match="must be local, tcp://HOST:PORT"):
        open_executor(cluster=address)


def test_a_local_cluster_stays_on_loopback_and_ends_at_once(tmp_path, capfd):
    def listening():
        connections = psutil.net_connections()
        return {each.laddr for each in connections if each.pid == os.getpid() and not each.raddr}

    before = listening()
    with open_executor(jobs=2, cluster="local") as executor:
        executor.prepare(mazes(tmp_path))
        assert {address.ip for address in listening() - before} == {"127.0.0.1"}
        futures = [executor.submit(tasks.span, 0.02, alone=k == 2) for k in range(5)]
        spans = [future.result() for future in futures]
        assert max(spans[0][1], spans[1][1]) <= spans[2][0]
        assert spans[2][1] <= min(spans[3][0], spans[4][0])
        for _ in range(executor.jobs):
            executor.submit(tasks.hold, tmp_path)
        jobs = tasks.holders(tmp_path, 2)
    assert all(map(tasks.has_ended, jobs))
    assert not listening() - before
    assert capfd.readouterr() == ("", "")
