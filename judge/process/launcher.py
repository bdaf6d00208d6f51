"""The small process that starts, watches and ends programs for one Linux sandbox.

A child inherits the peak memory figure of whoever forked it, so this process stays small: it
runs without `site`, and imports its neighbours without the `judge` package. It adopts orphans,
and when its socket closes, however the judge ended, it kills them all and removes its scratch.
"""

# ruff: noqa: SIM105 (contextlib would make every fork larger)
import _signal as signal  # type: ignore[import-not-found]  # `signal` would double our imports
import _socket
import fcntl
import marshal
import os
import resource
import select
import stat
import sys
import time

from . import landlock, procfs
from .folders import remove_tree
from .rules import ALARM, MAX_MESSAGE, MEGABYTE, HeadAndTail, UsageMonitor

MAX_FDS = 16
STOP = b"stop"
_FOREVER = 1 << 62

# exit code, the value of a Stop, CPU seconds, wall seconds, megabytes
Report = tuple[int, str | None, float, float, float]


class Request:
    def __init__(self, message: bytes) -> None:
        fields = marshal.loads(message)
        self.argv: list[bytes] = fields["argv"]
        self.env: dict[bytes, bytes] = fields["env"]
        self.cwd: bytes = fields["cwd"]
        self.writable = [os.fsdecode(path) for path in (self.cwd, *fields["writable"])]
        self.seconds: float = fields["seconds"]
        self.alarm: float = fields["alarm"]
        self.wall: float = fields["wall"]
        self.poll: float = fields["poll"]
        self.memory_mb: float = fields["memory_mb"]
        self.is_measured: bool = fields["is_measured"]
        self.output_bytes = int(min(fields["output_mb"] * MEGABYTE, _FOREVER))


class StderrRelay:
    """Stands between the program and a stderr file, so that a flood costs no space."""

    def __init__(self, target: int) -> None:
        self.source, self.inlet = os.pipe()
        os.set_blocking(self.source, False)
        self.is_open = True
        self._target = target
        self._ends = HeadAndTail()

    def pump(self) -> int:
        try:
            data = os.read(self.source, 65536)
        except BlockingIOError:
            return 0
        self.is_open = bool(data)
        self._write(self._ends.feed(data))
        return len(data)

    def close(self) -> None:
        while self.pump():
            pass
        self._write(self._ends.finish())
        os.close(self.source)

    def _write(self, data: bytes) -> None:
        try:
            if data:
                os.write(self._target, data)
        except OSError:
            pass


class Watch:
    """One running tree."""

    def __init__(self, request: Request, pid: int, stdout: int | None, started: float) -> None:
        self.request = request
        self.pid = pid
        self.stdout = stdout
        self.meter = UsageMonitor(request.seconds, request.wall, request.memory_mb, started)
        self.status: int | None = None
        self._reaped_cpu = 0.0
        self._reaped_memory = 0
        self._shared_memory = 0
        self._next_shared_reading = 0.0

    def reap(self) -> bool:
        """Collect every child that has ended. Return whether any is left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self._reaped_cpu += usage.ru_utime + usage.ru_stime
            self._reaped_memory = max(self._reaped_memory, usage.ru_maxrss * 1024)
            if pid == self.pid:
                self.status = status

    def sample(self, now: float) -> str | None:
        if self.printed_too_much():
            return "output"
        tree = procfs.descendants()
        cpu = self._reaped_cpu + procfs.cpu_seconds(tree)
        runnable = self.request.wall > _FOREVER or procfs.is_runnable(tree)
        return self.meter.sample(now, cpu, self._memory(tree, now), runnable)

    def printed_too_much(self) -> bool:
        return self.stdout is not None and os.fstat(self.stdout).st_size > self.request.output_bytes

    def kill_all(self) -> None:
        if self.status is None:
            _kill(-self.pid)
        while self.reap():
            for pid in procfs.descendants():
                _kill(pid)
            time.sleep(0.0005)

    def report(self, stopped: str | None, ended: float) -> Report:
        if stopped is None and self.printed_too_much():
            stopped = "output"
        return (
            os.waitstatus_to_exitcode(self.status or 0),
            stopped,
            max(self._reaped_cpu, self.meter.cpu),
            ended - self.meter.started,
            max(self._reaped_memory, self.meter.memory) / MEGABYTE,
        )

    def _memory(self, tree: procfs.Tree, now: float) -> int:
        sizes = procfs.resident_bytes(tree)
        largest = max(sizes, default=0)
        matters_from = self.meter.memory if self.request.is_measured else self.meter.memory_limit
        if len(sizes) < 2 or sum(sizes) <= matters_from:
            self._shared_memory = 0
            return largest
        if now < self._next_shared_reading:
            return largest
        # Shared pages can move between processes in mid-reading, so use the lower of two readings.
        previous, self._shared_memory = self._shared_memory, procfs.proportional_bytes(tree)
        self._next_shared_reading = now + min(0.1, 4 * (time.monotonic() - now))
        return max(largest, min(previous, self._shared_memory))


def main() -> None:
    channel, scratch = _socket.socket(fileno=int(sys.argv[2])), sys.argv[3]
    os.set_inheritable(channel.fileno(), False)
    try:
        wakeup = _set_up()
        while True:
            message, fds = _receive(channel)
            if not message:
                break
            if message == STOP:  # for a run that had ended by itself
                continue
            reply: Report | str
            try:
                reply = _run(Request(message), fds, channel, wakeup)
            except OSError as error:
                reply = error.strerror or str(error)
            finally:
                for fd in fds:
                    os.close(fd)
            channel.send(marshal.dumps(reply))
    except ConnectionError:
        pass
    finally:
        remove_tree(scratch)
    os._exit(0)


def _set_up() -> int:
    """Return a descriptor that is readable after any signal, with its number."""
    landlock.adopt_orphans()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    wakeup, inlet = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(inlet, warn_on_full_buffer=False)
    # An ignored or blocked signal would stay so in every program; a handled one is reset by exec.
    ignored = [each for each in signal.valid_signals() if signal.getsignal(each) == signal.SIG_IGN]
    for each in (*ignored, signal.SIGCHLD, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    return wakeup


def _receive(channel: _socket.socket) -> tuple[bytes, list[int]]:
    message, extras, _, _ = channel.recvmsg(
        MAX_MESSAGE, _socket.CMSG_SPACE(4 * MAX_FDS), _socket.MSG_CMSG_CLOEXEC
    )
    return message, [fd for _, _, data in extras for fd in memoryview(data).cast("i")]


def _run(request: Request, fds: list[int], channel: _socket.socket, wakeup: int) -> Report:
    """Once the program has started, its pipes are closed here and removed from `fds`, for EOF."""
    files = {i: fd for i, fd in enumerate(fds) if i and stat.S_ISREG(os.fstat(fd).st_mode)}
    relay = StderrRelay(files[2]) if 2 in files else None
    try:
        started = time.monotonic()
        try:
            given = [*fds[:2], relay.inlet, *fds[3:]] if relay else fds
            pid, failure = _spawn(request, given, list(files.values()))
        finally:
            if relay:
                os.close(relay.inlet)
        watch = Watch(request, pid, files.get(1), started)
        try:
            for fd in set(fds) - set(files.values()):
                fds.remove(fd)
                os.close(fd)
            stopped = _supervise(watch, relay, channel, wakeup)
            ended = time.monotonic()
        finally:
            watch.kill_all()
            reason = os.read(failure, 1000)
            os.close(failure)
        if reason:
            raise OSError(0, reason.decode())
        return watch.report(stopped, ended)
    finally:
        if relay:
            relay.close()


def _supervise(
    watch: Watch, relay: StderrRelay | None, channel: _socket.socket, wakeup: int
) -> str | None:
    """Wait until the program ends or must be stopped, and return why it must."""
    due = watch.meter.started + watch.request.poll
    resting = False
    while True:
        sources = [channel.fileno(), wakeup]
        timeout = max(0.0, due - time.monotonic())
        if resting:
            timeout = min(timeout, 0.001)
        elif relay and relay.is_open:
            sources.append(relay.source)
        ready = select.select(sources, (), (), timeout)[0]
        # Waking for each short line of stderr would slow the program that writes them.
        resting = relay is not None and relay.source in ready and relay.pump() < 4096
        if wakeup in ready:
            os.read(wakeup, 4096)
            watch.reap()
            if watch.status is not None:
                return None
        if channel.fileno() in ready:
            # A stop, or the judge is gone. The main loop reads which.
            watch.reap()
            return "asked" if watch.status is None else None
        if (now := time.monotonic()) >= due:
            if stopped := watch.sample(now):
                return stopped
            if watch.meter.cpu > watch.request.alarm:
                watch.request.alarm = _FOREVER
                channel.send(ALARM)
            due = time.monotonic() + watch.request.poll


def _spawn(request: Request, fds: list[int], files: list[int]) -> tuple[int, int]:
    """Return the child's id, and a pipe that holds the reason if it could not start."""
    rlimits = [
        _rlimit(resource.RLIMIT_STACK, max(8, min(request.memory_mb, 4096)) * MEGABYTE),
        _rlimit(resource.RLIMIT_FSIZE, request.output_bytes + 1),
    ]
    failure, complaint = os.pipe()
    held = [complaint]
    try:
        ruleset = landlock.make_ruleset(request.writable, files)
        held += [ruleset] if ruleset >= 0 else []
        # Copied above MAX_FDS, so that renumbering them in the child overwrites none.
        moved = [fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, MAX_FDS) for fd in (*fds, complaint)]
        held += moved
        complaint = moved.pop()
        if pid := os.fork():
            return pid, failure
        try:
            os.setpgid(0, 0)
            os.chdir(request.cwd)
            for kind, limits in rlimits:
                resource.setrlimit(kind, limits)
            landlock.enter(ruleset)
            for number, fd in enumerate(moved):
                os.dup2(fd, number)
            os.execve(request.argv[0], request.argv, request.env)
        except BaseException as error:
            os.write(complaint, str(getattr(error, "strerror", error)).encode())
        finally:
            os._exit(127)
    except OSError:
        os.close(failure)
        raise
    finally:
        for fd in held:
            os.close(fd)


def _rlimit(kind: int, wanted: float) -> tuple[int, tuple[int, int]]:
    _, hard = resource.getrlimit(kind)
    return kind, (int(wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)), hard)


def _kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except OSError:
        pass
