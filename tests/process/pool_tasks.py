"""Tasks for the pool's and the executors' tests. Job processes import this file."""

import os
import re
import signal
import sys
import threading
import time
from pathlib import Path

from judge.errors import ProblemFailure, UsageError
from judge.process.pool.job_process import send_interim


class Context:
    def __init__(self, folder=None):
        self.folder, self.calls = folder, 0

    def close(self):
        if self.folder:
            (self.folder / f"closed-{os.getpid()}").touch()


class Stubborn(UsageError):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def refuse():
    raise UsageError("no context")


def count(context):
    context.calls += 1
    return context.calls


def echo(context, value):
    return value


def chatter(context):
    print("through Python")
    os.write(1, b"through the descriptor\n")
    return sys.stdin.read()


def surroundings(context):
    main = threading.current_thread() is threading.main_thread()
    return {"main": main, "path": sys.path, "hash": hash("maze"), "modules": set(sys.modules)}


def fail(context, how):
    if how == "problem":
        raise ProblemFailure("the reference crashed", b"1 2\n")
    if how == "stubborn":
        raise Stubborn("one", "two")
    if how == "exit":
        sys.exit(4)
    if how == "unpicklable":
        return threading.Lock()
    if how == "die":
        os._exit(7)
    if how == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    return 1 // 0


def span(context, seconds):
    start = time.monotonic()
    time.sleep(seconds)
    return start, time.monotonic()


def hold(context, folder, value=None):
    """Leave a file named after this process, then wait for a file called `go`."""
    Path(folder, f"pid-{os.getpid()}").touch()
    wait_until(Path(folder, "go").exists)
    return value


def hold_the_interpreter(context, folder):
    signal.alarm(30)
    Path(folder, f"pid-{os.getpid()}").touch()
    re.fullmatch("(a+)+b", "a" * 60)


def holders(folder, count):
    wait_until(lambda: len(list(folder.glob("pid-*"))) >= count)
    return [int(path.name[4:]) for path in folder.glob("pid-*")]


def has_ended(pid):
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition, seconds=25):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def think_aloud(context):
    send_interim("half way")
    time.sleep(60)
