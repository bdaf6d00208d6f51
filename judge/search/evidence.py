"""What a pass rests on: whether it is enough to be called one, and what it lacked."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from judge.errors import ProblemFailure, UsageError
from judge.problems.problem import Problem
from judge.search.options import Options

_GENERATED, _LARGE = ("tiny", "small", "large", "worst"), ("large", "worst")
_NEXT_TO_NOTHING = 5  # inputs; twice as many when most were lost
ENOUGH_INPUTS = 100
_LARGE_BYTES = 20_000


@dataclass
class Evidence:
    cases: Counter[str] = field(default_factory=Counter)  # distinct inputs that were run, by stage
    unanswered: list[tuple[str, str]] = field(default_factory=list)  # of those: stage and name
    left_out: int = 0  # inputs of the search that the reference did not answer
    rejected: int = 0  # inputs of the search that a validator did not allow
    printed: bool = False  # some answer or output was not blank
    largest_bytes: int = 0
    reach: dict[str, int] = field(default_factory=dict)  # of the reference, in its slow variables
    searched: bool = False
    exhausted: bool = False  # every legal input was made
    ran_dry: bool = False  # no new input turned up
    start_up: float = 0  # the reference's, if it is costly

    def compared(self, stages: tuple[str, ...] = _GENERATED) -> int:
        run = sum(self.cases[stage] for stage in stages)
        return run - sum(stage in stages for stage, _ in self.unanswered)

    def extend_reach(self, reach: Mapping[str, int]) -> None:
        """The latest report names the variables, since an earlier one may have blamed others."""
        if reach:
            self.reach = {name: max(n, self.reach.get(name, 0)) for name, n in reach.items()}


def require_some_case(evidence: Evidence, problem: Problem) -> None:
    """Zero compared cases is an error, never a pass."""
    if evidence.cases.total() > len(evidence.unanswered):
        return
    if problem.reference is not None and (evidence.unanswered or evidence.left_out):
        raise ProblemFailure(
            f"the reference {problem.reference.name} answered no input in time. {_MORE_TIME}"
        )
    if evidence.unanswered:
        names = ", ".join(name for _, name in evidence.unanswered)
        raise UsageError(f"no case has an answer: {names}")
    if not evidence.rejected:
        raise UsageError(f"{problem.id} has no case to judge in these stages")


_MORE_TIME = "Make the inputs smaller, or give it longer with --reference-time SECONDS"


def require_enough(evidence: Evidence, problem: Problem, options: Options) -> None:
    """A search that showed next to nothing is no pass either."""
    name = problem.reference.name if problem.reference else ""
    compared = evidence.compared()
    unanswered = evidence.left_out + sum(s in _GENERATED for s, _ in evidence.unanswered)
    if compared and not evidence.printed and problem.interactor is None:
        raise ProblemFailure(
            f"neither the reference {name} nor the solution prints anything, so nothing was "
            "compared. Each must read the input from stdin and print its answer: if it only "
            "defines a function, add the lines that call it"
        )
    cause = ""
    if unanswered > compared and compared < 2 * _NEXT_TO_NOTHING:
        reach = f" beyond {_reach(evidence, problem)}" if _reach(evidence, problem) else ""
        cause = f"the reference {name} is too slow{reach}. {_MORE_TIME}"
    elif evidence.exhausted or not evidence.searched or compared >= (options.cases or 10**9):
        return
    elif evidence.rejected > 10 * compared and compared < 2 * _NEXT_TO_NOTHING:
        cause = "the validator rejects nearly all that the format makes. Add its rules to `where`"
    elif not evidence.ran_dry and compared < _NEXT_TO_NOTHING:
        cause = "the time ran out. Raise --time, or ask for a number with --cases"
    elif compared <= 1 and not (problem.format or problem.validators):
        cause = "the generator always prints the same one. Seed it from its first argument"
    if cause:
        inputs = f"only {compared} input{'s were' if compared > 1 else ' was'}"
        amount = inputs if compared else "no generated input was"
        raise ProblemFailure(f"{amount} compared, which is too few for a pass: {cause}")


def gaps(evidence: Evidence, problem: Problem, generates: bool, fewest: int) -> Iterator[str]:
    """Each a clause for the last line. `fewest` is the count of the least-tested survivor."""
    large = sum(evidence.cases[stage] for stage in _LARGE)
    if generates and not any(evidence.cases[stage] for stage in _GENERATED):
        yield "only fixed cases were tried"
    if generates and not (large or evidence.exhausted or evidence.largest_bytes >= _LARGE_BYTES):
        yield "no large input was tried"
    if missing := large - evidence.compared(_LARGE):
        yield f"{missing} of {large} large inputs were left unanswered"
    if stored := sum(stage not in _LARGE for stage, _ in evidence.unanswered):
        yield f"{stored} stored input{'s were' if stored > 1 else ' was'} left unanswered"
    if evidence.left_out:
        share = evidence.left_out / (evidence.left_out + evidence.compared(("tiny", "small")))
        yield f"{max(share, 0.01):.0%} of the small inputs were left unanswered"
    if reach := _reach(evidence, problem):
        yield f"the reference answered only up to {reach}"
    if evidence.searched and not evidence.exhausted and fewest < ENOUGH_INPUTS:
        why = f", as the reference needs {evidence.start_up:.1f} s for any input"
        yield f"only {fewest} inputs were tried{why if evidence.start_up else ''}"
    for name, value in problem.format.stuck.items() if problem.format and generates else ():
        yield f"{name} was always {value}"


def _reach(evidence: Evidence, problem: Problem) -> str:
    variables = problem.format.variables() if problem.format else ()
    ends = {var.name: max(var.most, -var.least) for var in variables}
    short = (item for item in evidence.reach.items() if item[1] < ends.get(item[0], item[1] + 1))
    return " and ".join(f"{name} = {size:,}" for name, size in short if size)
