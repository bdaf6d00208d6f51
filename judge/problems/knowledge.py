"""What is known of a problem's legal inputs. Every claim that a run makes depends on this record.

Unknown is the default: a claim is made only where something here supports it.
"""

from enum import Enum, auto

from msgspec import Struct

from judge.notices import Notice


class Origin(Enum):
    """Where a problem's constraints come from, apart from those that are assumed."""

    UNKNOWN = auto()
    TYPED = auto()  # by the user: flags, problem.toml or a description
    STATED = auto()  # read from a statement
    DERIVED = auto()  # from a validator


class Doubts(Struct, frozen=True):
    """The ways in which the constraints may differ from the problem's real ones."""

    unread: tuple[str, ...] = ()  # conditions that inputs may break, in the statement's words
    assumed: tuple[str, ...] = ()  # the lines of `where` that the statement does not give
    # Of one failure: why its input is not known to keep the bounds on the answer.
    answer: Notice | None = None

    def __bool__(self) -> bool:
        return bool(self.unread or self.assumed or self.answer)

    def notices(self) -> list[Notice]:
        return [
            *(Notice("unread condition", condition=each) for each in self.unread),
            *(Notice("assumed bound", bound=each) for each in self.assumed),
        ]


class Provenance(Struct, frozen=True):
    """How a problem got its constraints. Loaders record this, and `Knowledge` is made from it."""

    origin: Origin = Origin.UNKNOWN
    doubts: Doubts = Doubts()
    correction: str | None = None  # a --where that was laid over them
    is_narrowed: bool = False  # they may leave out inputs that their origin allows
    explanations: tuple[str, ...] = ()  # a statement's words that were taken to constrain nothing


class Knowledge(Struct, frozen=True):
    # Every input that is made is legal, once its answer has kept any bounds on the answer, so
    # a failure on one is a plain accusation.
    is_sound: bool = False
    # Every legal input can be made, so trying all that can be made proves something.
    is_complete: bool = False
    # The reference is a right solution of the problem, but was only ever tried on the real tests,
    # and a validator may allow more than those contain.
    is_reference_untried: bool = False
    # A crash of the reference is put down to the input, provided that it runs the samples.
    excuses_reference: bool = False


def knowledge_from(
    provenance: Provenance,
    *,
    bounds_answer: bool,
    has_validator: bool,
    has_samples: bool,
    has_generators: bool,
    has_trusted_reference: bool,
    draws_from_validator: bool,
) -> Knowledge:
    """The only place where a Knowledge is made."""
    is_described = provenance.origin is not Origin.UNKNOWN
    is_sound = has_validator or not provenance.doubts
    is_past_own_inputs = provenance.origin is Origin.DERIVED and (has_samples or has_generators)
    return Knowledge(
        is_sound=is_sound,
        # Unread words can widen as well as narrow: "or -1 if there is none".
        is_complete=is_described and not (provenance.doubts or provenance.is_narrowed),
        is_reference_untried=has_trusted_reference and draws_from_validator,
        excuses_reference=bounds_answer or is_past_own_inputs or (has_samples and not is_sound),
    )
