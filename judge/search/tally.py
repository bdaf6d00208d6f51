"""What a run has covered. Cases are counted here and nowhere else."""

from collections import Counter
from dataclasses import dataclass, field

from judge.inputs.stages import Stage
from judge.search.digest_set import DigestSet
from judge.search.reach import Reach
from judge.search.solution_state import SolutionState

_MARKS = {stage: number for number, stage in enumerate(Stage, 1)}


@dataclass
class InputSequence:
    """Inputs that every solution meets in the same order, though not all get equally far."""

    # A byte for each position: its stage's number, or 0 if it has no input or a repeated one.
    marks: bytearray = field(default_factory=bytearray)
    reached: dict[SolutionState, int] = field(
        default_factory=dict
    )  # the number of positions judged
    unanswered: set[str] = field(default_factory=set)  # the names of listed cases

    @property
    def furthest(self) -> int:
        return max(self.reached.values(), default=0)

    def count(self, stage: Stage, stop: int) -> int:
        return self.marks.count(_MARKS[stage], 0, stop)


@dataclass
class Tally:
    entered: int = 0  # distinct inputs so far, some of which no solution may get to
    unanswered: list[tuple[Stage, str]] = field(default_factory=list)  # listed cases, by name
    # Of the inputs from a validator: those that proved nothing, and those that went unanswered.
    disputed: set[bytes] = field(default_factory=set)
    dropped: int = 0
    recipes: int = 0  # scored by the stage `slowest`
    unchecked: int = 0  # listed inputs that need no answer, as nothing could give one
    compared_with_peers: int = 0
    listed: set[str] = field(default_factory=set)  # the names of the listed cases that were judged
    is_cut_short: bool = False  # --time ran out before every large input was judged
    printed: bool = False  # some answer was not blank
    reach: Reach = field(default_factory=Reach)
    _seen: DigestSet = field(default_factory=DigestSet)
    _sequences: dict[object, InputSequence] = field(default_factory=dict)

    def begin_sequence(self, key: object = None) -> InputSequence:
        """Begin a sequence.

        One with a key is begun only once, so that a solution can follow it later.
        """
        return self._sequences.setdefault(object() if key is None else key, InputSequence())

    def enter(self, sequence: InputSequence, stage: Stage, digest: bytes | None) -> bool:
        """Add a position, which has no digest if it has no input. True if the input is new."""
        is_new = digest is not None and self._seen.add(digest)
        sequence.marks.append(_MARKS[stage] if is_new else 0)
        self.entered += is_new
        return is_new

    def cases(self, state: SolutionState | None = None) -> Counter[Stage]:
        """Distinct inputs by stage: those that one solution was judged on, or else that any was."""
        counts: Counter[Stage] = Counter()
        for stage in Stage:
            for each in self._sequences.values():
                stop = each.reached.get(state, 0) if state else each.furthest
                counts[stage] += each.count(stage, stop)
        return +counts
