"""Runs the `judge` command in a new process that has done its imports already.

Importing is most of the time of a short command, and the tests run hundreds. The process is a job
of a pool, and that command's own jobs are forks of it. `Desk.start`, and `Desk.run` with options
for the process, go the whole way from a new interpreter.

Whether a failure is also shown before it has been shrunk depends on the machine's load. Here the
test decides: always with `early`, and otherwise never.
"""

import atexit
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import psutil

import judge
from judge.process.pool import forker
from judge.process.pool.pool import JobStarter, Pool

LEFT_OUT = (".drivers", "_driver", "python_meter", ".cluster", "strategy", "__main__")


@cache
def starter():
    modules = (each.name for each in pkgutil.walk_packages(judge.__path__, "judge."))
    kept = JobStarter(
        ["tests.cli.warm_up", *(m for m in modules if not any(w in m for w in LEFT_OUT))]
    )
    atexit.register(kept.close)
    return kept


def run_preloaded(words, cwd, input="", early=False, timeout=120):
    if sys.platform != "linux" or {"JUDGE_BACKEND", "PYTHONIOENCODING"} & {*os.environ}:
        command = [sys.executable, "-P", "-m", "judge", *words]
        return subprocess.run(
            command, cwd=cwd, input=input, capture_output=True, encoding="utf-8", timeout=timeout
        )
    with tempfile.TemporaryDirectory() as folder, closing(Pool(1, shared=starter())) as pool:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        pool.prepare(ExitStack)
        running = pool.submit(_main, words, cwd, dict(os.environ), input, early, outputs)
        code = running.result(timeout)
        return subprocess.CompletedProcess(words, code, *(p.read_text("utf-8") for p in outputs))


def _main(_, words, cwd, environment, input, early, outputs):
    from judge.cli.main import main
    from judge.report.terminal.screen import Screen
    from judge.search import triage

    if early:
        triage._PATIENCE = 0
    else:
        Screen._show_preliminary = lambda *_: None
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        assert len(input) < 16_000, "it must fit in the pipe"
        pipe.write(input.encode())
    os.dup2(reading, 0)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    sys.argv, sys.stdout = ["judge", *words], sys.__stdout__
    forker.start_interpreter = _fork_in_place_of_starting
    try:
        main()
    except SystemExit as exit:
        return exit.code


def _fork_in_place_of_starting(module, imports, stdin):
    if pid := os.fork():
        return psutil.Process(pid)
    try:
        os.dup2(stdin.fileno(), 0)
        os.closerange(3, 1024)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        forker.main(imports)
    finally:
        os._exit(1)
