"""What a program reads, in order. It says nothing of line breaks, which only the samples show."""

from msgspec import Struct


class Read(Struct, frozen=True):
    name: str = ""  # of the variable that takes it, if that is known
    is_many: bool = False  # all the words of a line, however many
    is_line: bool = False  # a line that is not split, and so may have blanks in it


class Loop(Struct, frozen=True):
    header: frozenset[str]  # the names and numbers that decide how often it goes round
    body: "Steps"


class Skipped(Struct, frozen=True):
    """Stands for the branches of an `if` that read something else than the one that was kept."""


Steps = tuple[Read | Loop | Skipped, ...]


def reads(steps: Steps) -> list[Read | Skipped]:
    return [it for each in steps for it in (reads(each.body) if isinstance(each, Loop) else [each])]
