"""How the time of a run is shared among the stages that make inputs."""

import math
import time

from judge.inputs.stages import Kind, Stage
from judge.options import Options

_SEARCH_SECONDS, _FURTHER_SECONDS = 10, 1  # by default: for one solution, and for each further one
SLOWEST_SHARE = 0.25  # of --time or --cases, beside other stages
_CHECKS_SHARE = 1 / 8  # of --time, for each round of the self-checks
_REFERENCE_SHARE = 1 / 8  # of --time, for a slow reference's answer to one large input
_LEAST_FOR_LARGE = 2.0  # seconds, however short --time is: a pass with none of them proves little
_LONGEST_ROUND = 8.0  # seconds, by default


class Budget:
    """By default only the search has a clock. --time bounds all stages, and --cases alone none."""

    def __init__(self, options: Options, solutions: int) -> None:
        self._options, self._solutions = options, solutions
        self._given = math.inf if options.seconds is None else options.seconds
        self.is_default = options.seconds is None and options.cases is None
        self.is_clocked = options.seconds is not None or options.cases is None
        self.reference_wait = self._given * _REFERENCE_SHARE
        self.check_seconds = self._given * _CHECKS_SHARE
        self._shown = math.inf

    def search_seconds(self, large_follow: bool = False) -> float:
        """With `large_follow`, the large inputs cannot run beside the search and need their own."""
        if self.is_default:
            return _SEARCH_SECONDS + _FURTHER_SECONDS * (self._solutions - 1)
        stages = (stage for stage in Stage if stage.kind is Kind.BUILT)
        is_halved = large_follow and any(map(self._options.runs, stages))
        return self._before_slowest() / (2 if is_halved else 1)

    def large_deadline(self, search_began: float) -> float:
        """For large inputs that begin now."""
        return max(search_began + self._before_slowest(), time.monotonic() + _LEAST_FOR_LARGE)

    def last_deadline(self) -> float:
        """For the few large inputs that end the stage `slowest`, which begin now."""
        return time.monotonic() + max(self._given * SLOWEST_SHARE, _LEAST_FOR_LARGE)

    def scoring_deadline(self) -> float:
        """For a round of scoring recipes that begins now. One input may be very slow to make."""
        return time.monotonic() + _LONGEST_ROUND if self.is_default else self.last_deadline()

    def countdown(self, left: float) -> str:
        """The time left, in words. It stands still where the search is given more."""
        self._shown = min(self._shown, left)
        return f"{self._shown:.0f} s left" if 0.5 < self._shown < math.inf else ""

    def _before_slowest(self) -> float:
        return self._given * (1 - SLOWEST_SHARE * self._options.runs(Stage.SLOWEST))
