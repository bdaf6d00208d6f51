"""Short phrases that every sentence may use: amounts, lists, paths and a problem's facts."""

from collections.abc import Callable, Iterable
from pathlib import Path

from judge.checkers.compare import mode_name
from judge.checkers.kinds import Comparison, JsonComparison, Partial
from judge.model import MEGABYTE, Limits, Verdict
from judge.problems.problem import Problem, Solution
from judge.results import Outcome

Replay = Callable[[Outcome], str]  # gives the shell command that repeats an outcome's failure

NO_PROBLEMS, NO_SOLUTIONS = "There are no problems here.", "It has no solutions yet."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def byte_size(size: int) -> str:
    if size < 1024:
        return count(size, "byte")
    return f"{size / 1024:.1f} KB" if size < MEGABYTE else f"{size / MEGABYTE:.1f} MB"


def some(names: Iterable[str], most: int = 6) -> str:
    listed = list(names)
    rest = len(listed) - most
    return ", ".join(listed[:most]) + f" and {rest} more" if rest > 1 else ", ".join(listed)


def shown_path(path: Path) -> str:
    """Relative to the current folder when it is below it."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def problem_name(problem: Problem) -> str:
    if problem.is_adhoc:
        return _files_judged(problem)
    titled = problem.title and problem.title != problem.id
    return f"{problem.id}: {problem.title}" if titled else problem.id


def _files_judged(problem: Problem) -> str:
    """Such as "Two Sum: mine.py against brute.py"."""
    names = [each.name for each in problem.solutions]
    files = ", ".join(names) if 0 < len(names) <= 2 else count(len(names), "solution")
    against = f"against {problem.reference.name}" if problem.reference else ""
    title = f"{problem.title}: " if problem.title not in ("", against) else ""
    return f"{title}{files} {against}".rstrip()


def limits_text(limits: Limits) -> str:
    return f"{limits.seconds:g} s, {limits.memory_mb:g} MB"


def checker_name(problem: Problem) -> str:
    if problem.interactor:
        return f"interactive, by {problem.interactor.source.name}"
    checker = problem.checker
    if isinstance(checker, Partial | JsonComparison):
        return mode_name(checker)
    return checker.mode if isinstance(checker, Comparison) else checker.source.name


def expected_verdicts(solution: Solution) -> list[str]:
    return [verdict.value for verdict in Verdict if verdict in solution.expected]
