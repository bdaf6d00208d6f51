"""When to stop a run, and what to keep of its stderr. Both backends follow these rules.

The launcher imports this file, so it imports nothing.
"""

MEGABYTE = 1 << 20
STDERR_END_BYTES = 32 * 1024
ALARM = b"alarm"  # from a launcher, in mid-run
MAX_MESSAGE = 200_000  # from the judge to its launcher


class UsageMonitor:
    """Adds up samples of a process tree and says which limit, if any, ends the run."""

    def __init__(self, seconds: float, wall: float, memory_mb: float, now: float) -> None:
        self.started = self._sampled = now
        self.cpu = 0.0
        self.memory = 0
        self._idle = 0.0
        self._wall_limit = wall
        # Stop a little past the limits: a stopped run then measures over its limit, and endless
        # recursion overflows its stack before it is stopped for memory.
        self._cpu_limit = seconds * 1.05 + 0.02
        self.memory_limit = (memory_mb * 1.05 + 8) * MEGABYTE

    def sample(self, now: float, cpu: float, memory: int, runnable: bool) -> str | None:
        """Return the value of a Stop. `runnable`: some thread has a core or waits for one."""
        self.cpu = max(self.cpu, cpu)
        self.memory = max(self.memory, memory)
        if not runnable:
            # After a long gap the watcher itself was starved, so only part of the gap counts.
            self._idle += min(now - self._sampled, 0.25)
        self._sampled = now
        wall = now - self.started
        if self.memory > self.memory_limit:
            return "memory"
        if self.cpu > self._cpu_limit:
            return "cpu"
        if min(wall, self.cpu + self._idle) > self._wall_limit:
            return "wall"
        return "wall" if wall > 20 * self._wall_limit + 30 else None


class HeadAndTail:
    """Passes on the start of a stream at once, and holds its end until it is over."""

    def __init__(self) -> None:
        self._length = 0
        self._tail = b""

    def feed(self, data: bytes) -> bytes:
        room = max(0, STDERR_END_BYTES - self._length)
        self._length += len(data)
        self._tail = (self._tail + data[room:])[-STDERR_END_BYTES:]
        return data[:room]

    def finish(self) -> bytes:
        left_out = self._length - 2 * STDERR_END_BYTES
        return (b"\n[%d bytes left out]\n" % left_out if left_out > 0 else b"") + self._tail
