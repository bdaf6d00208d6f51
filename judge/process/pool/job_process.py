"""A job process: it makes one context, then runs the pool's tasks on it in its main thread."""

import contextlib
import gc
import importlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import IO, Any, NoReturn

import judge
from judge.errors import JudgeError
from judge.process.sandbox import DETACHED

GOODBYE = b""
INTERIM = b"i"  # opens a message that is not yet the reply. No pickle begins so
# Loads this very copy of the package, wherever it lies. The starter's search path comes last,
# where it cannot hide the standard library.
_BOOTSTRAP = """\
import importlib.util, os, sys
_, package, path, module, *imports = sys.argv
sys.path += [each for each in path.split(os.pathsep) if each and each not in sys.path]
spec = importlib.util.spec_from_file_location("judge", os.path.join(package, "__init__.py"))
sys.modules["judge"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["judge"])
importlib.import_module(module).main(imports)
"""
_replies: list[IO[bytes]] = []  # the pipe to the pool, if this process is a job


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8, "little"))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    header = pipe.read(8)
    size = int.from_bytes(header, "little")
    message = pipe.read(size)
    if len(header) < 8 or len(message) < size:
        raise EOFError
    return message


def send_interim(value: object) -> None:
    """From within a task: what it has so far. It becomes the `interim` of the task's future."""
    for pipe in _replies:
        send(pipe, INTERIM + pickle.dumps(value, pickle.HIGHEST_PROTOCOL))


def start_interpreter(
    module: str, imports: Sequence[str], **streams: Any
) -> subprocess.Popen[bytes]:
    """A fresh Python that calls the module's `main(imports)`."""
    # The current folder stays off the path: a solution there may be called random.py.
    here = os.path.realpath(".")
    path = [each for each in sys.path if os.path.isabs(each) and os.path.realpath(each) != here]
    package = os.path.dirname(os.path.abspath(judge.__file__))
    flags = "-PB" if sys.dont_write_bytecode else "-P"
    return subprocess.Popen(
        [sys.executable, flags, "-c", _BOOTSTRAP, package, os.pathsep.join(path), module, *imports],
        # A generator that walks a set of strings must give the same input in every job.
        env=os.environ | {"PYTHONHASHSEED": "0"},
        **{"stdout": subprocess.DEVNULL, **streams},
        **DETACHED,
    )


def main(imports: list[str]) -> None:
    import_all(imports)
    serve()


def import_all(imports: list[str]) -> None:
    gc.disable()  # modules live for good, so collecting among them is wasted
    for name in imports:
        with contextlib.suppress(ImportError):  # the task that needs it reports this
            importlib.import_module(name)
    gc.freeze()
    gc.set_threshold(50_000)  # a large input is many small containers, none of them garbage
    gc.enable()


def serve(lifeline: int | None = None) -> NoReturn:
    """Answer the requests on stdin. The lifeline is a pipe that closes to end this process."""
    requests, replies = _take_standard_streams()
    _replies[:] = [replies]
    if lifeline is not None:
        _die_with(lifeline)
    next_request = _read_ahead(requests) if lifeline is None else lambda: receive(requests)
    with contextlib.suppress(EOFError, BrokenPipeError):
        _serve(next_request, replies)
    os._exit(0)  # a thread that a task left behind must not keep this process alive


def _serve(next_request: Callable[[], bytes], replies: IO[bytes]) -> None:
    setup = next_request()
    try:
        make, args = pickle.loads(setup)
        context = make(*args)
    except BaseException as error:
        while next_request() != GOODBYE:
            send(replies, _failure(error))
        return
    while (request := next_request()) != GOODBYE:
        send(replies, _run(request, context))
    context.close()


def _run(request: bytes, context: Any) -> bytes:
    try:
        task, args = pickle.loads(request)
        return pickle.dumps((True, task(context, *args)), pickle.HIGHEST_PROTOCOL)
    except BaseException as error:
        return _failure(error)


def _failure(error: BaseException) -> bytes:
    import traceback

    trace = "In a job process:\n" + "".join(traceback.format_exception(error)).rstrip()
    if isinstance(error, Exception):
        if not isinstance(error, JudgeError):
            error.__notes__ = [trace]
        with contextlib.suppress(Exception):
            reply = pickle.dumps((False, error))
            pickle.loads(reply)  # an exception with its own constructor may not come back
            return reply
    if isinstance(error, JudgeError):
        plain = JudgeError(str(error))
        plain.exit_code = error.exit_code
        return pickle.dumps((False, plain))
    return pickle.dumps((False, RuntimeError(trace)))


def _take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Tasks run people's hooks, which may read and print. Their prints go to stderr."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(2 if sys.stderr else nothing.fileno(), 1)
    sys.stdout = sys.stderr
    return requests, replies


def _die_with(lifeline: int) -> None:
    """Have Linux end this process when the pipe closes, even inside a call that holds the GIL."""
    if sys.platform == "linux":
        import fcntl
        import signal

        os.set_inheritable(lifeline, False)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
        with contextlib.suppress(BlockingIOError):
            os.read(lifeline, 1)
            os._exit(0)  # it had closed already


def _read_ahead(requests: IO[bytes]) -> Callable[[], bytes]:
    """Elsewhere a thread does the reading, so that it sees the pipe close in mid-task."""
    import queue
    import threading

    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read() -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                inbox.put(receive(requests))
        os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    return inbox.get
