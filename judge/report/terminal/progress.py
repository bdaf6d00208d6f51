"""Progress on stderr: one live line on a terminal, an occasional plain line otherwise."""

import sys
import time
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from judge.report.messages.progress_words import doing
from judge.report.safe import one_line
from judge.report.terminal.lines import FAINT, Line, show
from judge.report.writing import encodable, wants_colour
from judge.results import Progress

_PLAIN_INTERVAL = 10.0  # seconds


class ProgressLine:
    def __init__(self) -> None:
        self._started = self._last_printed = time.monotonic()
        self._stages: set[str] = set()
        self._text = ""
        self._is_live = wants_colour(sys.stdout) and wants_colour(sys.stderr)
        console = Console(stderr=True)
        self._frames = Spinner("line" if console.options.ascii_only else "dots").frames
        self._live = Live(
            console=console,
            get_renderable=self._spinning,
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def update(self, progress: Progress) -> None:
        self._text, now = encodable(one_line(doing(progress)), sys.stderr), time.monotonic()
        if self._is_live:
            self._live.start(refresh=True)
        elif progress.stage not in self._stages or now - self._last_printed >= _PLAIN_INTERVAL:
            self._stages.add(progress.stage)
            self._last_printed = now
            show([f"[{now - self._started:5.1f} s] {self._text}"], sys.stderr)

    def show_above(self, lines: Iterable[Line], stream: TextIO) -> None:
        was_running = self._live.is_started
        self.stop()
        show(lines, stream)
        if was_running:
            self._live.start(refresh=True)

    def stop(self) -> None:
        self._live.stop()

    def _spinning(self) -> Text:
        seconds = time.monotonic() - self._started
        frame = self._frames[int(seconds * 8) % len(self._frames)]
        clock = (f" {seconds:4.1f} s  ", FAINT)
        return Text.assemble((frame, "cyan"), clock, self._text, no_wrap=True, overflow="crop")
