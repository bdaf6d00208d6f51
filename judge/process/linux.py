"""The Linux sandbox: the judge's end of the socket to one launcher process."""

import contextlib
import marshal
import math
import os
import select
import socket
from collections.abc import Sequence
from subprocess import DEVNULL

from judge.model import Run, Stop
from judge.process.folders import remove_tree
from judge.process.rules import ALARM, MAX_MESSAGE
from judge.process.sandbox import (
    Alarm,
    Launch,
    LaunchError,
    lifelines,
    make_scratch,
    resolved_argv,
    start_helper,
)


class LinuxSandbox:
    def __init__(self) -> None:
        self.scratch = make_scratch()
        self._owner = os.getpid()
        self._running: str | None = None
        self._last: Run | None = None
        self._alarm: Alarm | None = None
        self._channel, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            args = (str(theirs.fileno()), str(self.scratch))
            self._launcher = start_helper(
                "launcher", self.scratch, *args, stdin=DEVNULL, pass_fds=[theirs.fileno()]
            )
        lifelines.add(self._channel)

    def start(self, launch: Launch, fds: Sequence[int]) -> None:
        if self._running is not None:  # an exception took the caller away from its last run
            self.stop()
            self.wait()
        request = {
            "argv": [os.fsencode(word) for word in resolved_argv(launch)],
            "env": {os.fsencode(name): os.fsencode(text) for name, text in launch.env.items()},
            "cwd": os.fsencode(launch.cwd.absolute()),
            "writable": [os.fsencode(path.absolute()) for path in launch.writable],
            "seconds": launch.limits.cutoff_seconds,
            "alarm": launch.alarm.seconds if launch.alarm else math.inf,
            "wall": launch.wall_limit,
            "poll": launch.poll_seconds,
            "memory_mb": launch.limits.memory_mb,
            "is_measured": launch.is_measured,
            "output_mb": launch.limits.output_mb,
        }
        message = marshal.dumps(request)
        if len(message) > MAX_MESSAGE:
            raise LaunchError(f"cannot start {launch.argv[0]}: its arguments are too long")
        try:
            socket.send_fds(self._channel, [message], fds)
        except OSError as error:
            raise LaunchError(f"cannot start {launch.argv[0]}: {error.strerror}") from None
        self._running, self._last, self._alarm = launch.argv[0], None, launch.alarm

    def wait(self, timeout: float | None = None) -> Run | None:
        if self._running is None:
            return self._last
        if timeout is not None and timeout < 1e6:
            poller = select.poll()
            poller.register(self._channel, select.POLLIN)
            if not poller.poll(max(0.0, timeout) * 1000):
                return None
        try:
            message = self._channel.recv(4096)
        except ConnectionError:
            message = b""
        if message == ALARM and self._alarm:
            self._alarm.ring()
            return self.wait(timeout)
        program, self._running = self._running, None
        if not message:
            raise LaunchError(f"the process that watched {program} was killed")
        reply = marshal.loads(message)
        if isinstance(reply, str):
            raise LaunchError(f"cannot start {program}: {reply}")
        exit_code, stopped, cpu, wall, memory_mb = reply
        self._last = Run(exit_code, stopped and Stop(stopped), cpu, wall, memory_mb, b"", b"")
        return self._last

    def stop(self) -> None:
        if self._running is not None:
            with contextlib.suppress(OSError):
                self._channel.send(b"stop")

    def close(self) -> None:
        self._channel.close()
        self._running = None
        if os.getpid() == self._owner:
            self._launcher.wait()
            remove_tree(str(self.scratch))
