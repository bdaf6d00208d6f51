"""What a problem's statement says, as far as judge can use it."""

from msgspec import Struct

MAX_STATEMENT_BYTES = 4 << 20  # a saved page with its scripts and styles


class Sample(Struct, frozen=True):
    input: str
    answer: str | None  # None where it cannot be told from the explanation that follows it


class UnreadSetting(Struct, frozen=True):
    """Words on a limit or on judging that were not understood. They say nothing of the input."""

    key: str  # time_limit, memory_limit or compare
    words: str


class Statement(Struct, frozen=True):
    title: str = ""
    format: str | None = None  # None: the layout could not be told, and `no_format` says why
    no_format: str = ""
    where: str = ""  # one constraint on each line; every sample meets them all
    unread: tuple[str, ...] = ()  # the conditions that `where` lacks, in the statement's words
    assumed: tuple[str, ...] = ()  # the lines of `where` that the statement does not give
    explanations: tuple[str, ...] = ()  # the words that were taken to say what a value means
    samples: tuple[Sample, ...] = ()
    seconds: float | None = None
    memory_mb: float | None = None
    tolerance: float | None = None
    compare: str | None = None  # as --compare spells it, where a tolerance does not say it all
    unread_settings: tuple[UnreadSetting, ...] = ()
    many_answers: str = ""  # the sentence that allows several outputs, if there is one
    determined: str = ""  # then what they all share, as --compare spells it
    interactive: bool = False
