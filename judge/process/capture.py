"""Running a program from bytes to bytes."""

import os
import tempfile
from typing import BinaryIO

from judge.model import MEGABYTE, Run
from judge.process.memory_files import memory_file
from judge.process.sandbox import Launch, LaunchError, Sandbox
from judge.values import replace

_PATIENCE_WITH_USER = 86_400


def stream_file(sandbox: Sandbox, content: bytes = b"") -> BinaryIO:
    """A nameless regular file, rewound. On a pipe, programs that fstat or mmap stdin would fail."""
    file: BinaryIO
    try:
        file = open(memory_file("judge"), "r+b", buffering=0)  # noqa: SIM115
    except OSError:
        file = tempfile.TemporaryFile(buffering=0, dir=sandbox.scratch)  # noqa: SIM115
    try:
        rest = memoryview(content)
        while rest:
            rest = rest[file.write(rest) :]
        file.seek(0)
    except OSError:
        file.close()
        raise
    return file


def capture(sandbox: Sandbox, launch: Launch, input: bytes = b"", is_live: bool = False) -> Run:
    """A live program talks to the user's terminal, and may wait for as long as they take."""
    try:
        with (
            stream_file(sandbox, input) as stdin,
            stream_file(sandbox) as out,
            stream_file(sandbox) as err,
        ):
            streams = (0, 1) if is_live else (stdin.fileno(), out.fileno())
            launch = replace(launch, wall_seconds=_PATIENCE_WITH_USER) if is_live else launch
            sandbox.start(launch, (*streams, err.fileno()))
            try:
                run = sandbox.wait()
            except BaseException:
                sandbox.stop()
                raise
            assert run is not None
            stdout = as_on_a_judge(read_start(out, launch.limits.output_mb))
            return replace(run, stdout=stdout, stderr=read_start(err, 1))
    except OSError as error:
        raise LaunchError(f"cannot use {sandbox.scratch}: {error.strerror}") from None


def read_start(file: BinaryIO, megabytes: float) -> bytes:
    size = int(min(os.fstat(file.fileno()).st_size, megabytes * MEGABYTE))
    file.seek(0)
    return file.read(size) if size else b""


def as_on_a_judge(output: bytes) -> bytes:
    """On Windows a program's "\\n" comes out as CRLF, through no fault of its own."""
    return output.replace(b"\r\n", b"\n") if os.name == "nt" else output
