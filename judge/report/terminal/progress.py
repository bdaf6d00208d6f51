"""Progress on stderr: one live line on a terminal, an occasional plain line otherwise."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from judge.report.messages.words import count
from judge.report.safe import one_line
from judge.report.terminal.lines import encodable, show, wants_colour
from judge.results import Progress

if TYPE_CHECKING:
    from rich.text import Text

_PLAIN_INTERVAL = 10.0


def _describe(progress: Progress) -> str:
    facts = [count(progress.cases, "case") if progress.cases else "", progress.detail]
    return one_line(": ".join(filter(None, [progress.stage, ", ".join(filter(None, facts))])))


class PlainProgress:
    """A line when a stage begins, and now and then during a long one."""

    def __init__(self) -> None:
        self._started = self._last = time.monotonic()
        self._stages: set[str] = set()

    def update(self, progress: Progress) -> None:
        now = time.monotonic()
        if progress.stage not in self._stages or now - self._last >= _PLAIN_INTERVAL:
            self._stages.add(progress.stage)
            self._last = now
            show([f"[{now - self._started:5.1f} s] {_describe(progress)}"], sys.stderr)

    def stop(self) -> None:
        """Nothing stays on the screen, so there is nothing to take away."""

    @contextmanager
    def paused(self) -> Iterator[None]:
        yield


class LiveProgress:
    def __init__(self) -> None:
        from rich.console import Console
        from rich.live import Live

        self._started = time.monotonic()
        self._progress = Progress("", 0)
        self._console = Console(stderr=True)
        self._live = Live(
            console=self._console,
            get_renderable=self._line,
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def update(self, progress: Progress) -> None:
        self._progress = progress
        if not self._live.is_started:
            self._live.start(refresh=True)

    def stop(self) -> None:
        self._live.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        running = self._live.is_started
        self._live.stop()
        yield
        if running:
            self._live.start(refresh=True)

    def _line(self) -> "Text":
        from rich.text import Text

        seconds = time.monotonic() - self._started
        frames = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏" if self._console.encoding.startswith("utf") else "|/-\\"
        return Text.assemble(
            (frames[int(seconds * 8) % len(frames)], "cyan"),
            (f" {seconds:4.1f} s  ", "dim"),
            encodable(_describe(self._progress), sys.stderr),
            no_wrap=True,
            overflow="crop",
        )


def open_progress() -> PlainProgress | LiveProgress:
    live = wants_colour(sys.stdout) and wants_colour(sys.stderr)
    return LiveProgress() if live else PlainProgress()
