"""The files that a problem names in place of stdin and stdout, such as fence.in and fence.out."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from msgspec import Struct

from judge.lexing import scan
from judge.notices import Notice
from judge.programs.file_io.local_files import STDIN, LocalFile, builds_a_file_name, local_files

PLAIN_NAME = r"\A\w[\w.+-]{0,99}\Z"


class TaskFiles(Struct, frozen=True):
    """An empty name stands for the standard stream."""

    input: str = ""
    output: str = ""

    def __bool__(self) -> bool:
        return bool(self.input or self.output)

    def named_in(self, text: str, family: str) -> list[LocalFile]:
        """The task's files that a source spells out, whole or as a stem and an ending."""
        code = scan(text, family).uncommented.casefold() if self else ""
        return [
            LocalFile(name, is_output, line=0, conditional=False)
            for is_output, name in ((False, self.input), (True, self.output))
            if name and all(part in code for part in _stem_and_ending(name))
        ]


def file_notes(text: str, family: str, task: TaskFiles) -> Iterator[Notice]:
    """Where a source does not use the files or streams that the real judge gives it."""
    named = [file.name for file in task.named_in(text, family)]
    if unused := [name for name in (task.input, task.output) if name and name not in named]:
        yield Notice("ignores task files", names=unused)
    if glued := builds_a_file_name(text, family):
        yield from () if task else [Notice("builds a file name", line=glued)]
        return
    for file in local_files(text, family):
        wanted = task.output if file.is_output else task.input
        if file.conditional or file.name == STDIN or file.name.casefold() == wanted.casefold():
            continue
        if wanted:
            yield Notice("opens another file", line=file.line, name=file.name, wanted=wanted)
        elif file.is_output:
            yield Notice("writes a file", line=file.line, name=file.name)
        else:
            yield Notice("reads a file", line=file.line, name=file.name)


def _stem_and_ending(name: str) -> tuple[str, str]:
    path = PurePosixPath(name.casefold())
    return path.stem, path.suffix
