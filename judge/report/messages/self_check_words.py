"""What is said of the self-checks that a passing solution went through."""

from collections.abc import Iterator, Sequence

from judge.notices import Notice
from judge.report.messages.sentences import word
from judge.report.messages.words import count, some
from judge.results import Outcome

# What each check looks for, by the name that the JSON gives it.
LOOKED_FOR = {
    "test cases alone": "state left over between test cases",
    "synchronised streams": "a mix of C and C++ streams",
    "sanitizers": "undefined behaviour",
    "filled memory": "memory that is read before it is set",
    "wider integers": "overflow of its integers",
}
_NOT_SAID = (Notice("no test cases"), Notice("is trusted"))


def agreement(outcomes: Sequence[Outcome]) -> str:
    """Each check with the fewest inputs that any solution had, and those that could not be made."""
    passed = [each for each in outcomes if not (each.failure or each.skipped)]
    names = dict.fromkeys(name for each in passed for name in (*each.checked, *each.unchecked))
    return "; ".join(part for name in names for part in _of_check(name, passed))


def _of_check(name: str, passed: Sequence[Outcome]) -> Iterator[str]:
    def whose(outcomes: Sequence[Outcome]) -> str:
        is_all = len(outcomes) == len(passed)
        return "" if is_all else f"in {some((each.solution.name for each in outcomes), 2)}, "

    sought = f"for {LOOKED_FOR.get(name, name)}"
    if made := [each for each in passed if each.checked.get(name)]:
        inputs = count(min(each.checked[name] for each in made), "input")
        yield f"{whose(made)}{sought}, on {inputs}"
    for why in dict.fromkeys(each.unchecked.get(name) for each in passed):
        if why is not None and why not in _NOT_SAID:
            lacking = [each for each in passed if each.unchecked.get(name) == why]
            yield f"{whose(lacking)}not {sought}, as {word(why)}"
