"""Running a program from bytes to bytes."""

import os
import tempfile
from dataclasses import replace
from typing import BinaryIO

from judge.model import MEGABYTE, Run
from judge.process.slot import Launch, LaunchError, Slot


def stream_file(slot: Slot, content: bytes = b"") -> BinaryIO:
    """A nameless regular file, rewound. On a pipe, programs that fstat or mmap stdin would fail."""
    file: BinaryIO
    try:
        file = open(os.memfd_create("judge"), "r+b", buffering=0)  # noqa: SIM115
    except (AttributeError, OSError):
        file = tempfile.TemporaryFile(buffering=0, dir=slot.scratch)  # noqa: SIM115
    try:
        rest = memoryview(content)
        while rest:
            rest = rest[file.write(rest) :]
        file.seek(0)
    except OSError:
        file.close()
        raise
    return file


def capture(slot: Slot, launch: Launch, input: bytes = b"") -> Run:
    try:
        with stream_file(slot, input) as stdin, stream_file(slot) as out, stream_file(slot) as err:
            slot.start(launch, (stdin.fileno(), out.fileno(), err.fileno()))
            try:
                run = slot.wait()
            except BaseException:
                slot.stop()
                raise
            assert run is not None
            stdout = read_start(out, launch.limits.output_mb)
            return replace(run, stdout=stdout, stderr=read_start(err, 1))
    except OSError as error:
        raise LaunchError(f"cannot use {slot.scratch}: {error.strerror}") from None


def read_start(file: BinaryIO, megabytes: float) -> bytes:
    size = int(min(os.fstat(file.fileno()).st_size, megabytes * MEGABYTE))
    file.seek(0)
    return file.read(size) if size else b""
