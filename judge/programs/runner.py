"""Running programs one after another, each in a fresh process and a fresh folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Self

from judge.errors import UsageError
from judge.model import MAX_INPUT_BYTES, MEGABYTE, Limits, Run, Stop
from judge.process.backend import open_sandbox
from judge.process.capture import capture, read_start
from judge.process.folders import remove_tree
from judge.process.sandbox import Alarm, LaunchError, Sandbox
from judge.programs.file_io.required_files import supplied_files
from judge.programs.program import Program
from judge.values import replace


class Runner:
    """Runs programs in one sandbox. Not thread-safe: use one per job."""

    def __init__(self) -> None:
        self.collected: dict[str, bytes] = {}
        self._sandbox: Sandbox | None = None
        self._runs = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self,
        program: Program,
        input: bytes,
        limits: Limits,
        *,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = MappingProxyType({}),
        collect: Sequence[str] = (),
        is_live: bool = False,
        alarm: Alarm | None = None,
    ) -> Run:
        """Write `files` (a name that ends in "/" is a folder), run, and read back `collect`."""
        if len(input) > MAX_INPUT_BYTES:
            raise UsageError(f"an input is larger than {MAX_INPUT_BYTES // MEGABYTE} MB, the limit")
        self.collected = {}
        sandbox = self._sandbox = self._sandbox or open_sandbox()
        self._runs += 1
        top = sandbox.scratch / str(self._runs)
        supplied = [file for file in supplied_files(program) if file.name not in collect]
        try:
            folder = program.working_folder(top)
            _write_files(folder, files)
            program.lay_out(folder, supplied, parents=program.parents, copy_of=input)
            launch = replace(program.launch(limits, folder, args), alarm=alarm)
            run = capture(sandbox, launch, input, is_live)
            for name in collect:
                if (content := _read_file(folder / name, limits)) is not None:
                    self.collected[name] = content
            # The counterpart of an input file holds the answer, whatever else was printed.
            # Any other file does only if nothing was.
            for file in (*supplied, *program.local_files):
                ours = file.name.count("../") <= program.parents
                may_be_answer = file.is_output and (file in supplied or not run.stdout.strip())
                if may_be_answer and ours and file.name not in (*files, *collect):
                    run = _with_output_file(run, folder / file.name, limits)
        except OSError as error:
            raise LaunchError(f"cannot write to {sandbox.scratch}: {error.strerror}") from None
        except LaunchError:
            self.close()  # the next run starts from a new sandbox
            raise
        finally:
            remove_tree(str(top))
        return replace(run, stderr=program.with_own_name(run.stderr)) if run.stderr else run

    def close(self) -> None:
        sandbox, self._sandbox = self._sandbox, None
        if sandbox is not None:
            sandbox.close()


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        if name.endswith("/"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def _read_file(path: Path, limits: Limits) -> bytes | None:
    try:
        if path.is_symlink() or not path.is_file():
            return None
        with path.open("rb") as file:
            return read_start(file, limits.output_mb)
    except OSError:
        return None


def _with_output_file(run: Run, path: Path, limits: Limits) -> Run:
    content = _read_file(path, limits)
    if not content:
        return run
    too_long = path.stat().st_size > len(content)
    return replace(run, stdout=content, stopped=Stop.OUTPUT if too_long else run.stopped)
