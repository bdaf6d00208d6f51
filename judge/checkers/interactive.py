"""Running a solution against an interactor.

When one side fails, the other usually fails too, and which of them exits first is luck. So the
verdict rests on what the interactor knew: the end of the solution's output is held back, and a
rejection made without it is about something that the solution said.
"""

import math
import os
import tempfile
import time
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from judge.checkers import protocols
from judge.checkers.kinds import Checker, Tool
from judge.checkers.relay import Drain, Feed, Transcript
from judge.checkers.tools import build_helper, check
from judge.errors import ProblemFailure
from judge.model import MEGABYTE, Limits, Result, Run, Stop, Verdict
from judge.process.backend import open_sandbox
from judge.process.folders import remove_tree
from judge.process.sandbox import Sandbox
from judge.programs.build import Program
from judge.programs.file_io.required_files import supplied_files
from judge.programs.runner import Runner
from judge.programs.verdicts import run_verdict
from judge.values import replace

# How long an interactor that has read everything gets to reject it, before it would be shown EOF.
HOLD_SECONDS = 0.5
# How long one that was only waiting for the solution may take to notice EOF.
NOTICE_SECONDS = 2.0

_POLL_SECONDS = 0.005
_STALLED = "nothing was said for {:g} s: is the output flushed after each line?"

_sandboxes: weakref.WeakKeyDictionary[Runner, tuple[Sandbox, Sandbox]] = weakref.WeakKeyDictionary()


def interact(
    interactor: Tool,
    checker: Checker,
    runner: Runner,
    program: Program,
    limits: Limits,
    input: bytes,
    answer: bytes,
) -> Result:
    """The verdict, with the solution's run and the transcript."""
    interactor_program = build_helper(interactor.source)
    # Many short exchanges take far more wall time than CPU time, so it is silence that is limited.
    patience = 3 * limits.seconds + 2
    wall_seconds = 10 * patience + protocols.TOOL_LIMITS.seconds
    transcript = Transcript()
    with ExitStack() as cleanup:
        solution, tool = (_Side(sandbox, cleanup) for sandbox in _sandboxes_of(runner))
        (tool.folder / protocols.INPUT).write_bytes(input)
        (tool.folder / protocols.ANSWER).write_bytes(answer)
        (tool.folder / protocols.FEEDBACK).mkdir()
        tool.connect(solution, transcript, "<")
        solution.connect(tool, transcript, ">")
        arguments = protocols.arguments(interactor)
        tool.start(interactor_program, arguments, protocols.TOOL_LIMITS, 2 * wall_seconds)
        solution.start(program, (), limits, wall_seconds)

        result = _Conversation(
            interactor, input, program, limits, patience, solution, tool, transcript
        ).decide()
        run = replace(solution.stop(), stdout=solution.stdout.kept())
        tool.stop()
        written = tool.read(protocols.OUTPUT)
        tool.stdout.ended.wait(2)
    checked = interactor.protocol == "testlib" and isinstance(checker, Tool)
    if result.verdict is Verdict.AC and checked:
        result = check(checker, runner, input, written, answer)
    return replace(result, run=run, transcript=transcript.text())


def _sandboxes_of(runner: Runner) -> tuple[Sandbox, Sandbox]:
    """Two sandboxes that last as long as the runner."""
    if runner not in _sandboxes:
        _sandboxes[runner] = open_sandbox(), open_sandbox()
        for sandbox in _sandboxes[runner]:
            weakref.finalize(runner, sandbox.close)
    return _sandboxes[runner]


class _Side:
    """One of the two programs, with its folder and its pipes."""

    def __init__(self, sandbox: Sandbox, cleanup: ExitStack) -> None:
        self._sandbox, self._cleanup = sandbox, cleanup
        self.folder = Path(tempfile.mkdtemp(dir=sandbox.scratch))
        cleanup.callback(remove_tree, str(self.folder))
        self.run: Run | None = None
        self._our_copies = cleanup.enter_context(ExitStack())
        self.stdin = Feed()
        cleanup.callback(self.stdin.finish)
        self._our_copies.callback(os.close, self.stdin.program_end)
        self._stderr = self._drain(None)

    def connect(self, listener: "_Side", transcript: Transcript, mark: str) -> None:
        def forward(data: bytes) -> None:
            transcript.add(mark, data)
            listener.stdin.send(data)

        self.stdout = self._drain(forward)

    def start(self, program: Program, args: tuple[str, ...], limits: Limits, wall: float) -> None:
        self._program = program
        written = (protocols.OUTPUT, *protocols.MESSAGES)
        program.lay_out(self.folder, [f for f in supplied_files(program) if f.name not in written])
        launch = replace(program.launch(limits, self.folder, args), wall_seconds=wall)
        with self._our_copies:
            pipes = (self.stdin, self.stdout, self._stderr)
            self._sandbox.start(launch, [pipe.program_end for pipe in pipes])
        self._cleanup.callback(self.stop)

    def poll(self, timeout: float) -> None:
        if self.run is None and (run := self._sandbox.wait(timeout)):
            self.run = replace(run, stderr=self._program.with_own_name(self._stderr.kept()))

    def stop(self, why: Stop = Stop.ASKED) -> Run:
        if self.run is None:
            self._sandbox.stop()
        while self.run is None:
            self.poll(1)
        if self.run.stopped is Stop.ASKED:
            self.run = replace(self.run, stopped=why)
        return self.run

    def read(self, name: str) -> bytes:
        try:
            with (self.folder / name).open("rb") as file:
                return file.read(int(protocols.TOOL_LIMITS.output_mb * MEGABYTE))
        except OSError:
            return b""

    def _drain(self, on_data: Callable[[bytes], None] | None) -> Drain:
        drain = Drain(on_data)
        self._our_copies.callback(os.close, drain.program_end)
        return drain


@dataclass
class _Conversation:
    interactor: Tool
    input: bytes
    program: Program
    limits: Limits
    patience: float
    solution: _Side
    tool: _Side
    transcript: Transcript
    stalled: bool = False  # both were running, and neither said anything

    def decide(self) -> Result:
        solution, tool = self.solution, self.tool
        self._wait(lambda: tool.run or solution.run or solution.stdout.ended.is_set())
        self._hold_back_eof()
        if tool.run:
            # The interactor decided without seeing EOF, so nothing that the solution does next can
            # excuse it.
            verdict = self._interactors_verdict()
            if verdict.verdict is not Verdict.AC:
                return verdict
        elif self.stalled:
            self._make_sure_the_interactor_was_waiting()
        elif not self._solutions_failure():
            tool.stdin.finish()
        self._wait(lambda: solution.run)
        if failure := self._solutions_failure():
            return failure
        if not self._wait(lambda: tool.run, protocols.TOOL_LIMITS.seconds):
            raise self._interactor_hangs()
        return self._interactors_verdict()

    def _hold_back_eof(self) -> None:
        """Wait until the interactor has decided, or the solution has ended cleanly."""
        solution, tool = self.solution, self.tool

        def all_said() -> bool:
            return solution.stdout.ended.is_set()

        def settled() -> bool:
            clean = solution.run and all_said() and not self._solutions_failure()
            return bool(tool.run or clean or self.stalled)

        self._wait(lambda: settled() or (all_said() and tool.stdin.is_consumed()), self.patience)
        self._wait(settled, HOLD_SECONDS)

    def _make_sure_the_interactor_was_waiting(self) -> None:
        """Silence is the solution's fault only if it was the solution's turn."""
        self.tool.stdin.finish()
        self._wait(lambda: self.tool.run, NOTICE_SECONDS)
        # With that much CPU time, it may have been the one at work all through the silence.
        if self.tool.run is None or self.tool.run.cpu_seconds > self.patience / 2:
            raise self._interactor_hangs()

    def _wait(self, done: Callable[[], object], seconds: float = math.inf) -> bool:
        """Keep both sides within their limits until `done`. False if time runs out first."""
        solution, tool = self.solution, self.tool
        deadline = time.monotonic() + seconds
        while not done():
            if time.monotonic() > deadline:
                return False
            if solution.run and tool.run:
                time.sleep(_POLL_SECONDS)
            solution.poll(_POLL_SECONDS)
            tool.poll(_POLL_SECONDS if solution.run else 0)
            if tool.stdout.ended.is_set() and not solution.stdin.finished:
                solution.stdin.finish()
            if solution.run is None and self._floods():
                solution.stop(Stop.OUTPUT)
            if solution.run is None and self._silence() > self.patience:
                self.stalled = tool.run is None
                solution.stop(Stop.WALL)
        return True

    def _silence(self) -> float:
        return time.monotonic() - self.transcript.last_heard

    def _floods(self) -> bool:
        return self.solution.stdout.size > self.limits.output_mb * MEGABYTE

    def _solutions_failure(self) -> Result | None:
        if (run := self.solution.run) is None:
            return None
        self.solution.stdout.ended.wait(2)  # so that its size is final
        if self._floods():
            run = replace(run, stopped=Stop.OUTPUT)
        result = run_verdict(run, self.limits, self.program.source)
        if self.stalled and run.stopped is Stop.WALL:
            return Result(result.verdict, _STALLED.format(self.patience))
        return None if result.verdict is Verdict.AC else result

    def _interactors_verdict(self) -> Result:
        feedback = {name: self.tool.read(name) for name in protocols.MESSAGES}
        run = self.tool.stop()
        return protocols.read_verdict(self.interactor, "interactor", run, feedback, self.input)

    def _interactor_hangs(self) -> ProblemFailure:
        path = self.interactor.source.path
        return ProblemFailure(f"the interactor {path} hangs, or is too slow to answer", self.input)
