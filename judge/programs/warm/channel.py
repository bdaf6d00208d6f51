"""One running driver, and the protocol that it speaks. docs/warm-workers.md has the layout."""

import math
import os
import select
import struct
import time
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from judge.model import MEGABYTE, Limits
from judge.process.slot import Slot
from judge.programs.warm.launching import Driver, WarmUnavailable

FAILED, SPENT, ISOLATE, REFUSED = 1, 2, 4, 8  # the bits of a reply's status

Reply = tuple[int, int, bytes]  # status, peak memory in KB, output

_BATCH_HEADER = struct.Struct("<II")
_REPLY_HEADER = struct.Struct("<III")
_REPLIES_MB = 9  # a driver ends a batch early once its replies pass 8 MB
_START_SECONDS = 30
_FIRST_CASE_GRACE_SECONDS = 1.0
_LOOK_SECONDS = 0.02


class Ending(Enum):
    """How the wait for a batch ended."""

    FINISHED = auto()  # the driver signalled that it is done
    DIED = auto()
    STALLED = auto()


class Channel:
    def __init__(self, slot: Slot, driver: Driver, limits: Limits, input_bytes: int = 0) -> None:
        self._slot = slot
        self._output_limit = int(min(limits.output_mb, 1024) * MEGABYTE)
        # The limit on a file's size also binds the driver, as it writes inputs and replies.
        self.largest_input = max(self._output_limit + _REPLIES_MB * MEGABYTE, 2 * input_bytes)
        self._ready = self._used = self._ended = False
        self._folders = _prepare_folder(slot.scratch / "warm", driver)
        self._descriptors: list[int] = []
        stdin, stdout, self._batch, self._replies = (
            self._own(os.memfd_create(name)) for name in ("stdin", "stdout", "batch", "replies")
        )
        stderr = self._own(os.open(os.devnull, os.O_WRONLY))
        # Holding the reading end too means that waking a dead driver raises nothing.
        wake, self._wake = map(self._own, os.pipe())
        self._done, done = os.pipe()
        self._own(self._done)
        self._poll = select.poll()
        self._poll.register(self._done, select.POLLIN)
        # The native server and its child share their memory, so the slot counts it twice.
        memory_mb = limits.memory_mb * (2 if driver.program.source.language.warm == "native" else 1)
        try:
            launch = replace(
                driver.program.launch(limits, self._folders[0]),
                argv=driver.argv,
                limits=Limits(math.inf, memory_mb, self.largest_input / MEGABYTE),
                wall_seconds=math.inf,
                poll_seconds=0.15,
            )
            fds = (stdin, stdout, stderr, self._batch, self._replies, wake, done, stdin, stdout)
            slot.start(launch, fds)
        except BaseException:
            self._ended = True
            self.close()
            raise
        finally:
            os.close(done)

    def _own(self, descriptor: int) -> int:
        self._descriptors.append(descriptor)
        return descriptor

    def exchange(self, inputs: Sequence[bytes], patience: float) -> tuple[list[Reply], Ending]:
        """Send one batch. There may be fewer replies than inputs, however it ends."""
        if not self._ready:
            self._await_start()
        parts = [_BATCH_HEADER.pack(len(inputs), self._output_limit)]
        for input in inputs:
            parts += (len(input).to_bytes(4, "little"), input)
        os.ftruncate(self._batch, os.pwrite(self._batch, b"".join(parts), 0))
        os.ftruncate(self._replies, 0)
        os.write(self._wake, b".")
        grace = 0 if self._used else _FIRST_CASE_GRACE_SECONDS
        self._used = True
        ending, size = self._await_done(patience, grace)
        replies = self._read_replies(size)
        if any(os.stat(folder).st_mtime_ns for folder in self._folders):
            raise WarmUnavailable("it writes files")
        return replies, ending

    def _await_start(self) -> None:
        ending, size = self._await_done(_START_SECONDS, 0)
        self._read_replies(size)
        if ending is not Ending.FINISHED:
            raise WarmUnavailable("its warm worker does not start")
        # From here on, a folder's time stays 0 unless a file is made or removed in it.
        for folder in self._folders:
            os.utime(folder, ns=(0, 0))
        self._ready = True

    def _await_done(self, patience: float, grace: float) -> tuple[Ending, int]:
        """Wait while the replies keep growing. Also returns their size."""
        seen, deadline = 0, time.monotonic() + patience + grace
        while not self._poll.poll(min(_LOOK_SECONDS, patience / 2) * 1000):
            self._ended = self._slot.wait(0) is not None
            now, size = time.monotonic(), os.fstat(self._replies).st_size
            if self._ended:
                return Ending.DIED, size
            if size != seen:
                seen, deadline = size, now + patience
            elif now > deadline:
                return Ending.STALLED, size
        ending = Ending.FINISHED if os.read(self._done, 1) else Ending.DIED
        return ending, os.fstat(self._replies).st_size

    def _read_replies(self, size: int) -> list[Reply]:
        data = os.pread(self._replies, size, 0)
        replies, end = [], 0
        while end + _REPLY_HEADER.size <= len(data):
            status, peak, length = _REPLY_HEADER.unpack_from(data, end)
            start = end + _REPLY_HEADER.size
            end = start + length
            if end > len(data):
                break
            if status & REFUSED:
                raise WarmUnavailable(data[start:end].decode(errors="replace"))
            replies.append((status, peak, data[start:end]))
        return replies

    def close(self) -> None:
        try:
            if not self._ended:
                self._ended = True
                self._slot.stop()
                self._slot.wait()
        finally:
            while self._descriptors:
                os.close(self._descriptors.pop())


def _prepare_folder(folder: Path, driver: Driver) -> list[Path]:
    """Lay out the working folder, which a restart can keep, and list it and its subfolders."""
    if any(file.name.startswith("../") for file in driver.program.local_files):
        raise WarmUnavailable("it opens a file outside its folder")
    if not folder.exists():
        folder.mkdir()
        driver.program.lay_out(folder)
    return [Path(name) for name, _, _ in os.walk(folder)]
