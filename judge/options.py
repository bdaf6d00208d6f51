"""How a run is carried out."""

from msgspec import Struct

from judge.problems.store.cases import Store


class Options(Struct, frozen=True):
    seed: int
    store: Store | None = None  # None keeps nothing
    stages: tuple[str, ...] = ()  # none named: all
    seconds: float | None = None  # the search budget
    cases: int | None = None
    cold: bool = False
    sanitize: bool = False
    cross_check: bool = False  # afterwards, try each counterexample on every solution
    causes: bool = False  # afterwards, ask sanitizers and nearby inputs about each failure
    why: bool = False  # and look for the line at fault
    every_case: bool = False  # `test` goes on after a failure of its one solution

    def runs(self, stage: str) -> bool:
        return not self.stages or stage in self.stages
