"""Feeds inputs to a driver, and restarts it whenever it can no longer be trusted."""

import time
from collections.abc import Sequence

from judge.model import MEGABYTE, Limits
from judge.process.backend import open_sandbox
from judge.programs.build import Program
from judge.programs.warm.channel import FAILED, ISOLATE, SPENT, Channel, Ending
from judge.programs.warm.launching import WarmUnavailable, prepare_driver, seed_driver

_BATCH_BYTES = 2 * MEGABYTE
# A worker that restarts more often than this is no faster than fresh processes.
_FREE_RESTARTS = 8
_CASES_PER_RESTART = 4
_MOST_GRACE = 1.0  # seconds, for a driver's first case, which loads what the program needs


class WarmWorker:
    """Runs one program on many inputs. Not thread-safe."""

    def __init__(self, program: Program, limits: Limits, takes_seeds: bool = False) -> None:
        self._driver = (seed_driver if takes_seeds else prepare_driver)(program, limits)
        self._program = self._driver.program
        self._limits = limits
        self._cases = self._restarts = 0
        self._served = 0  # by the driver that is running now
        self._grace = _MOST_GRACE
        self.has_stalled = False  # the latest batch was given up on
        self._refusal: str | None = None
        self._edition = b""
        self._begun: list[bytes] | None = None  # a batch that is sent, and not yet received
        self._sandbox = open_sandbox()
        try:
            # It is not awaited here, so that several workers start side by side.
            self._channel: Channel | None = Channel(self._sandbox, self._driver, limits)
        except BaseException:
            self._sandbox.close()
            raise

    def begin(self, inputs: Sequence[bytes]) -> None:
        """Set a driver that is up to work on these. `run` must be given the same ones next."""
        is_free = self._served and self._begun is None
        if self._channel and is_free and inputs and sum(map(len, inputs)) <= _BATCH_BYTES:
            self._channel.send(inputs, self._edition)
            self._begun = list(inputs)

    def run(self, inputs: Sequence[bytes], patience: float) -> list[bytes | None]:
        """The output of each case in order. The list ends at the first failure, which is None."""
        if self._refusal is not None:
            raise WarmUnavailable(self._refusal)
        outputs: list[bytes | None] = []
        try:
            while len(outputs) < len(inputs):
                if not self._run_batch(_first_batch(inputs[len(outputs) :]), patience, outputs):
                    self._cases += 1
                    return [*outputs, None]
        except BaseException as error:
            self._stop()  # or the replies to this batch would answer the next one
            if isinstance(error, WarmUnavailable):
                self._refusal = str(error)
            raise
        return outputs

    def switch_to(self, text: str, seconds: float) -> None:
        """Run this edit of a Python program from now on, and end each case after `seconds`."""
        self._edition = int(seconds * 1000).to_bytes(4, "little") + text.encode()

    def close(self) -> None:
        try:
            self._stop()
        finally:
            self._sandbox.close()

    def _run_batch(
        self, inputs: Sequence[bytes], patience: float, outputs: list[bytes | None]
    ) -> bool:
        """Append what passes, which may be nothing yet. False if the next case failed."""
        if self._restarts > _FREE_RESTARTS + self._cases // _CASES_PER_RESTART:
            raise WarmUnavailable("it leaves threads, processes or other state behind")
        largest = max(map(len, inputs))
        is_busy = self._begun not in (None, list(inputs))
        if self._channel and (is_busy or largest > self._channel.largest_input):
            self._stop()
        if self._channel is None:
            self._channel = Channel(self._sandbox, self._driver, self._limits, largest)
        if self._begun is None:
            self._channel.send(inputs, self._edition)
        self._begun = None
        began, is_first = time.monotonic(), not self._served
        replies, ending = self._channel.receive(patience, self._grace * is_first)
        self.has_stalled = ending is Ending.STALLED
        if is_first and ending is Ending.FINISHED:  # so a restart after a hang need not wait long
            self._grace = min(_MOST_GRACE, 3 * (time.monotonic() - began))
        memory_kb = self._limits.memory_mb * 1024
        for status, peak_kb, output in replies:
            if status & ISOLATE:
                self._driver = prepare_driver(self._program, self._limits, isolated=True)
                self._stop()
                return True
            if peak_kb > memory_kb:
                return self._retry_unless_first()
            if not status & FAILED:
                outputs.append(output)
                self._cases += 1
            self._served += 1
            if status & SPENT:
                self._restarts += _FREE_RESTARTS if ending is Ending.STALLED else 1
            if status & SPENT or (status and ending is not Ending.FINISHED):
                self._stop()
            if status:
                return not status & FAILED
        if ending is Ending.FINISHED and replies:
            return True
        if ending is Ending.STALLED or len(replies) == len(inputs):
            self._stop()
            return len(replies) == len(inputs)
        return self._retry_unless_first()

    def _retry_unless_first(self) -> bool:
        """Whether to retry in a fresh driver, as earlier cases may have left memory behind."""
        try_again = self._served > 0
        self._restarts += try_again
        self._stop()
        return try_again

    def _stop(self) -> None:
        channel, self._channel, self._served = self._channel, None, 0
        self._begun = None
        if channel:
            channel.close()


def _first_batch(inputs: Sequence[bytes]) -> Sequence[bytes]:
    """As many inputs as fit: a batch is held in memory, which counts against the program."""
    while len(inputs) > 1 and sum(map(len, inputs)) > _BATCH_BYTES:
        inputs = inputs[: len(inputs) // 2]
    return inputs
