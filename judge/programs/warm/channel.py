"""One running driver, and the protocol that it speaks.

Numbers are 32 bits, little-endian. The driver's descriptors hold:

    3     the batch: case count, output limit, then each input's length and bytes. For --why,
          Python's may end with a case's milliseconds and an edited source
    4     the replies: status, peak memory in KB, output length and bytes. Their growth shows
          progress
    5, 6  pipes that wake the driver and the judge
    7, 8  copies of 0 and 1, which the program may close

A driver writes one byte to 6 when it is ready and after each batch, which it may end early.
The bits of a status are 1 (failed), 2 (restart the worker), 4 (run this case again in a forked
child) and 8 (cannot run warm; the output says why).

The portable backend cannot pass descriptors on. There JUDGE_CHANNEL names a folder with files
called 3 to 8, and each side looks at the other's file, 5 or 6, until it has grown by a byte.
"""

import math
import os
import struct
import time
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from judge.model import MEGABYTE, Limits
from judge.process.backend import backend_name
from judge.process.capture import as_on_a_judge
from judge.process.sandbox import Sandbox
from judge.programs.file_io.required_files import supplied_files
from judge.programs.warm.launching import Driver, WarmUnavailable
from judge.programs.warm.transport import Descriptors, Files
from judge.values import replace

FAILED, SPENT, ISOLATE, REFUSED = 1, 2, 4, 8  # the bits of a reply's status

Reply = tuple[int, int, bytes]  # status, peak memory in KB, output

_BATCH_HEADER = struct.Struct("<II")
_REPLY_HEADER = struct.Struct("<III")
_REPLIES_MB = 9  # a driver ends a batch early once its replies pass 8 MB
_START_SECONDS = 30
_LOOK_SECONDS = 0.02


class Ending(Enum):
    """How the wait for a batch ended."""

    FINISHED = auto()  # the driver signalled that it is done
    DIED = auto()
    STALLED = auto()


class Channel:
    def __init__(
        self, sandbox: Sandbox, driver: Driver, limits: Limits, input_bytes: int = 0
    ) -> None:
        self._sandbox = sandbox
        self._output_limit = int(min(limits.output_mb, 1024) * MEGABYTE)
        # The limit on a file's size also binds the driver, as it writes inputs and replies.
        self.largest_input = max(self._output_limit + _REPLIES_MB * MEGABYTE, 2 * input_bytes)
        self._ready = self._ended = False
        self._wires = (Descriptors if backend_name() == "linux" else Files)(sandbox.scratch)
        # The native server and its child share their memory, so the sandbox counts it twice.
        memory_mb = limits.memory_mb * (2 if driver.program.source.language.warm == "native" else 1)
        try:
            self._folders = _prepare_folder(sandbox.scratch / "warm", driver, self._wires.streams)
            launch = driver.program.launch(limits, self._folders[0])
            launch = replace(
                launch,
                argv=driver.argv,
                env={**launch.env, **self._wires.environment},
                limits=Limits(math.inf, memory_mb, self.largest_input / MEGABYTE),
                wall_seconds=math.inf,
                poll_seconds=0.15,
                is_measured=False,
            )
            sandbox.start(launch, self._wires.inherited)
        except BaseException:
            self._ended = True
            self.close()
            raise
        self._wires.started()

    def send(self, inputs: Sequence[bytes], edition: bytes = b"") -> None:
        """One batch, which must be received before the next is sent."""
        if not self._ready:
            self._await_start()
        parts = [_BATCH_HEADER.pack(len(inputs), self._output_limit)]
        for input in inputs:
            parts += (len(input).to_bytes(4, "little"), input)
        parts.append(edition)
        wires = self._wires
        os.lseek(wires.batch, 0, os.SEEK_SET)
        os.ftruncate(wires.batch, os.write(wires.batch, b"".join(parts)))
        os.ftruncate(wires.replies, 0)
        os.write(wires.wake, b".")

    def receive(self, patience: float, grace: float) -> tuple[list[Reply], Ending]:
        """There may be fewer replies than inputs, however it ends. `grace` is for the first."""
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
        while (rang := self._wires.await_bell(min(_LOOK_SECONDS, patience / 2))) is None:
            self._ended = self._sandbox.wait(0) is not None
            now, size = time.monotonic(), os.fstat(self._wires.replies).st_size
            if self._ended:
                return Ending.DIED, size
            if size != seen:
                seen, deadline = size, now + patience
            elif now > deadline:
                return Ending.STALLED, size
        ending = Ending.FINISHED if rang else Ending.DIED
        return ending, os.fstat(self._wires.replies).st_size

    def _read_replies(self, size: int) -> list[Reply]:
        os.lseek(self._wires.replies, 0, os.SEEK_SET)
        data = os.read(self._wires.replies, size)
        replies, end = [], 0
        while end + _REPLY_HEADER.size <= len(data):
            status, peak, length = _REPLY_HEADER.unpack_from(data, end)
            start = end + _REPLY_HEADER.size
            end = start + length
            if end > len(data):
                break
            if status & REFUSED:
                raise WarmUnavailable(data[start:end].decode(errors="replace"))
            replies.append((status, peak, as_on_a_judge(data[start:end])))
        return replies

    def close(self) -> None:
        try:
            if not self._ended:
                self._ended = True
                self._sandbox.stop()
                self._sandbox.wait()
        finally:
            self._wires.close()


def _prepare_folder(folder: Path, driver: Driver, streams: Sequence[Path]) -> list[Path]:
    """Lay out the working folder, which a restart can keep, and list it and its subfolders."""
    if any(file.name.startswith("../") for file in driver.program.local_files):
        raise WarmUnavailable("it opens a file outside its folder")
    if not folder.exists():
        folder.mkdir()
        driver.program.lay_out(folder, supplied_files(driver.program), streams=streams)
    return [Path(name) for name, _, _ in os.walk(folder)]
