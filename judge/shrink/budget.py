"""When shrinking gives up: at a deadline, or after much work that has gained little.

Work is counted in values handled, not in seconds, so that giving up is repeatable.
"""

import time

_PATIENCE = 4_000_000  # the work that may pass without the input losing a tenth of its size
_LEAST_TRIES = 16  # however large the input is
_BATCH_VALUES = 20_000


class Budget:
    def __init__(self, effort: int, seconds: float) -> None:
        """`effort` is about how many small inputs are worth trying: few if calls are slow."""
        self.effort = effort
        self._deadline = time.monotonic() + seconds
        self._work = 0  # since the input last became clearly smaller
        self._cost = 0  # of the input at that time
        self._pass_work, self._pass_share = 0, 1.0

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def batch_size(self, cost: int) -> int:
        """Slow calls and large inputs gain little from a batch."""
        return min(32, max(2, self.effort // 100), max(1, _BATCH_VALUES // max(1, cost)))

    def spend(self, work: int) -> None:
        self._work += work
        self._pass_work += work

    def spend_on_building(self, candidates: int, cost: int) -> None:
        self.spend(candidates * (cost // 4 + 50))

    def spend_on_calls(self, calls: int, cost: int) -> None:
        self.spend(calls * (cost + _PATIENCE // max(600, self.effort // 2)))

    def renew(self, cost: int) -> None:
        self._cost, self._work, self._pass_work = cost, 0, 0

    def renew_if_clearly_smaller(self, cost: int) -> None:
        if cost * 10 <= self._cost * 9 and cost < self._cost:
            self.renew(cost)

    def begin_pass(self, share: float) -> None:
        self._pass_work, self._pass_share = 0, share

    @property
    def is_spent(self) -> bool:
        return self._work > self._patience

    @property
    def pass_is_spent(self) -> bool:
        return self._pass_work > self._pass_share * self._patience or self.is_spent

    @property
    def _patience(self) -> int:
        return max(_PATIENCE, _LEAST_TRIES * self._cost)
