"""One way to read a statement's layout."""

from msgspec import Struct, field

from judge.format.dotted.outline import Outline


class About(Struct, frozen=True):
    """How prose introduced a value."""

    words: str
    source: str  # the sentence
    line: int  # values that share a line share this number


class Candidate(Struct, frozen=True):
    """A layout that the statement shows in a block has an outline and nothing else."""

    outline: Outline
    about: dict[str, About] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # such as len(S) for n
    prose: tuple[str, ...] = ()  # the sentences on the input
    guessed: tuple[str, ...] = ()  # those that allow other layouts too, for a sample to rule out
    doubt: str = ""  # why no sample can confirm it, if it is not what the prose says
