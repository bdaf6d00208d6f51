"""The builds and the warm workers that one job keeps from task to task."""

from collections import defaultdict

from judge.checkers.kinds import Tool
from judge.checkers.tools import build_helper
from judge.model import Limits, Run
from judge.notices import Notice
from judge.programs.build import CompileError, Program, build
from judge.programs.libraries.gather import require_set_up
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.programs.warm import WarmUnavailable, WarmWorker, can_run_warm
from judge.running.cache import Cache
from judge.values import replace

_MOST_WORKERS = 14
_WARM_OUTPUT_MB = 1  # many warm outputs are held at once, so a longer one is left to a fresh run
_TOOL_LIMITS = Limits(seconds=2, memory_mb=2048, output_mb=_WARM_OUTPUT_MB)
_SPOT_CHECK_SHARE = 0.04  # of the search's time goes to rerunning passed cases in fresh processes


class Programs:
    def __init__(self, notices: list[Notice]) -> None:
        self.runner = Runner()
        self.notices = notices
        self._builds: dict[tuple[Source, bool], Program | CompileError] = {}
        self._workers: Cache[Source, WarmWorker] = Cache(_MOST_WORKERS, discard=WarmWorker.close)
        self._cold: set[Source] = set()
        self._spot_check_debt: dict[Source, float] = defaultdict(float)

    def close(self) -> None:
        for worker in list(self._workers.values()):
            worker.close()
        self.runner.close()

    def build(self, source: Source, sanitize: bool = False) -> Program | CompileError:
        if (source, sanitize) not in self._builds:
            require_set_up(source, source.name)
            self._builds[source, sanitize] = build(source, sanitize=sanitize)
        return self._builds[source, sanitize]

    def worker(self, source: Source, limits: Limits, sanitize: bool) -> WarmWorker | None:
        """The source's warm worker, which may still be starting. None if it cannot have one."""
        program = self.build(source, sanitize)
        if isinstance(program, CompileError) or not can_run_warm(program):
            return None
        if (worker := self._workers.get(source)) is None and source not in self._cold:
            limits = replace(limits, output_mb=min(limits.output_mb, _WARM_OUTPUT_MB))
            try:
                self._workers[source] = worker = WarmWorker(program, limits)
            except WarmUnavailable as reason:
                self.go_cold(source, str(reason))
        return worker

    def validates_warm(self, validator: Tool, input: bytes) -> bool | None:
        """Whether a validator accepts the input. None if it cannot be asked warm."""
        if validator.protocol != "testlib" or validator.args:
            return None
        outputs = self._run_tool(validator.source, input, takes_seeds=False)
        return outputs != [None] if outputs else None

    def generates_warm(self, generator: Source, seed: int) -> bytes | None:
        """A generator's output.

        None leaves it to a fresh run: it may have failed, or may not run warm.
        """
        return next(iter(self._run_tool(generator, b"%d" % seed, takes_seeds=True)), None)

    def _run_tool(self, source: Source, input: bytes, takes_seeds: bool) -> list[bytes | None]:
        if source in self._cold:
            return []
        try:
            if (worker := self._workers.get(source)) is None:
                worker = WarmWorker(build_helper(source), _TOOL_LIMITS, takes_seeds)
                self._workers[source] = worker
            return worker.run([input], patience=1)
        except WarmUnavailable:
            self._cold.add(source)
            return []

    def go_cold(self, source: Source, reason: Notice | str) -> None:
        self._cold.add(source)
        if worker := self._workers.pop(source, None):
            worker.close()
        self.notices.append(Notice("runs fresh", name=source.name, reason=reason))

    def spot_check_is_due(self, source: Source, searched_seconds: float) -> bool:
        """A spot check's time is a debt, which a small share of the time searched pays off."""
        self._spot_check_debt[source] -= searched_seconds * _SPOT_CHECK_SHARE
        return self._spot_check_debt[source] <= 0

    def spot_checked(self, source: Source, run: Run | None) -> None:
        self._spot_check_debt[source] = run.wall_seconds if run else 0
