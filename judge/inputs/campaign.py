"""A fuzzing loop: an input that shows something new joins a corpus, and is changed further."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from random import Random

from judge.format.expressions import Data
from judge.inputs.random_inputs import as_input
from judge.running.job import Job

_ROUND = 25  # steps that get their feedback together


class Campaign(ABC):
    """Each job works through the same steps by itself, so step k is the same in all of them."""

    fresh_share: float  # of the steps, which start from nothing

    def __init__(self, job: Job, seed: str, cold: bool) -> None:
        self.job, self.rng, self.cold = job, Random(seed), cold
        self._inputs: list[bytes | None] = []
        self._corpus: list[Data] = []
        self.finds: set[int] = set()  # the steps whose inputs joined the corpus

    @abstractmethod
    def fresh(self) -> Data | None: ...

    @abstractmethod
    def mutant(self, parent: Data) -> Data | None: ...

    @abstractmethod
    def interesting(self, inputs: list[bytes]) -> Iterator[bytes]:
        """Those that show something new."""

    def input(self, step: int) -> bytes | None:
        while len(self._inputs) <= step:
            drawn = [self._next() for _ in range(_ROUND)]
            inputs = [as_input(self.job, data) for data in drawn]
            self._inputs += inputs
            if made := {i: data for i, data in zip(inputs, drawn, strict=True) if i and data}:
                finds = list(self.interesting(list(made)))
                self._corpus += (made[input] for input in finds)
                self.finds.update(len(self._inputs) - _ROUND + inputs.index(i) for i in finds)
        return self._inputs[step]

    def _next(self) -> Data | None:
        if not self._corpus or self.rng.random() < self.fresh_share:
            return self.fresh()
        # The latest finds are the likeliest to be a step from a further one.
        return self.mutant(self._corpus[~int(len(self._corpus) * self.rng.random() ** 4)])


def running(
    job: Job, kind: Callable[[Job, str, bool], Campaign], seed: str, cold: bool
) -> Campaign:
    """The campaign with this seed. A job keeps only the latest of each kind."""
    latest = job.kept(_latest)
    if kind not in latest or latest[kind][0] != seed:
        latest[kind] = seed, kind(job, seed, cold)
    return latest[kind][1]


def _latest(job: Job) -> dict[object, tuple[str, Campaign]]:
    return {}
