"""The result of deriving a description. Every job imports this module, and few the others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from judge.notices import Notice
from judge.values import replace

LONGEST_EXAMPLE = 20_000  # characters, of an input that is learnt from

_LEAST_ACCEPTANCE = 0.05
_MOST_EXAMPLES, _LONGEST_KEPT = 24, 2000


@dataclass(frozen=True)
class Derived:
    """What a validator has shown of its inputs."""

    format: str | None = None
    where: str = ""
    unread: tuple[str, ...] = ()  # the conditions that `where` lacks, as the validator spells them
    acceptance: float = 0  # the share of the format's small inputs that the validator accepts
    is_complete: bool = False  # it is proved that the format allows all that the validator does
    falls_short: bool = False  # the format was seen to differ from the validator, or there is none
    examples: tuple[str, ...] = ()  # legal inputs to make more from, unless it is complete
    # A format and its `where` that read the examples, even if they are of no use for generating.
    outline: tuple[str, str] | None = None
    is_traced: bool = False  # it comes from the reads of a testlib validator
    unlimited: tuple[str, ...] = ()  # variables that keep a generator's bound, for lack of a limit
    obstacle: Notice | None = None  # why the validator gave neither a format nor inputs
    statement: str = ""  # the file that the format was read from, as the validator gave none

    @property
    def is_usable(self) -> bool:
        """Whether enough of the format's inputs are legal."""
        return self.acceptance >= _LEAST_ACCEPTANCE

    def with_examples(self, legal: Iterable[str], outliers: Sequence[str] = ()) -> "Derived":
        """With the outliers and short inputs of all sizes, and without a format that is no use."""
        short = sorted({t for t in legal if len(t) <= _LONGEST_KEPT}, key=lambda t: (len(t), t))
        step = -(-len(short) // _MOST_EXAMPLES) or 1
        return replace(
            self if self.is_usable else Derived(),
            falls_short=bool(self.acceptance < 1 or self.unread or outliers),
            examples=tuple(dict.fromkeys([*outliers, *short[::-step]])),
            unlimited=self.unlimited,
            outline=(self.format, self.where) if self.format else None,
        )
