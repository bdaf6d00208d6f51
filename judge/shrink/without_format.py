"""Shrinking an input that has no format, with whatever else can vouch for a smaller one."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from judge.shrink import shrink, shrink_text
from judge.shrink.draws import shrink_draws
from judge.shrink.oracle import Fails, Shrunk
from judge.shrink.smallest import Smallest, text_size

_SAMPLES = 100  # inputs that the structure is inferred from; each costs a process
_ANSWERS_SEEN = 60
_FEW_VALUES, _FEW_BYTES = 16, 48
_SAMPLE_BYTES = 1 << 18  # inference reads about this much, besides the failing input


@dataclass(frozen=True)
class Origin:
    """What is known of an input in place of a format. Each function may run a program."""

    is_legal: Callable[[str], bool]
    validated: bool  # `is_legal` asks a real validator, and does not just say yes
    more_inputs: Callable[[int, float], list[str]]  # up to so many, within so many seconds
    answer: Callable[[str], bytes] | None = None  # the reference's, if that is cheap to ask
    # If a Python generator made it: a way to run its `steered_source` on some stdin, and the seed.
    steering: tuple[Callable[[bytes], bytes], int] | None = None
    # If a Hypothesis strategy made it: lets Hypothesis shrink, until the predicate gives None.
    shrink_strategy: Callable[[Callable[[str], bool | None]], None] | None = None


def shrink_without_format(
    text: str, fails: Fails, origin: Origin, *, effort: int, seconds: float
) -> tuple[Shrunk, bool]:
    """A smaller failing input, and whether it is a guess, which no seed of the generator made."""
    search = Smallest(text, fails, origin.is_legal, seconds)
    inferred = False
    if origin.shrink_strategy:
        search.most_steps = max(effort, 500)
        origin.shrink_strategy(search.fails_alone)
    elif origin.steering and not origin.validated and shrink_draws(*origin.steering, search):
        inferred = search.best != text
    else:
        samples = sorted(origin.more_inputs(_SAMPLES, seconds / 3), key=text_size)
        _take_smallest_failing(search, samples)
        if origin.validated or not _is_easy_to_read(search.best):
            inferred = _shrink_by_inference(origin, search, samples, effort)
        if origin.validated and search.seconds_left:
            seconds = search.seconds_left
            search.adopt(shrink_text(search.best, search.fails, effort=effort, seconds=seconds))
    return Shrunk(search.best, search.steps, False), inferred


def _take_smallest_failing(search: Smallest, samples: list[str]) -> None:
    before = search.best
    size = text_size(before)
    waiting = [text for text in samples if text_size(text) < size]
    while waiting and search.best == before and (answers := search.fails(waiting[:16])):
        del waiting[: len(answers)]


def _is_easy_to_read(text: str) -> bool:
    """Then a smaller input that may be illegal is a bad trade."""
    return len(text.split()) <= _FEW_VALUES and len(text) <= _FEW_BYTES


def _shrink_by_inference(origin: Origin, search: Smallest, samples: list[str], effort: int) -> bool:
    from judge.describe.examples import infer_format
    from judge.describe.examples.habits import habits

    validated = origin.validated
    start, room, chosen = search.best, _SAMPLE_BYTES, []
    for text in samples:
        if (room := room - len(text)) >= 0:
            chosen.append(text)
    format = infer_format([start, *chosen], validated=validated) if search.seconds_left else None
    if format is None:
        return False
    if not validated:
        tests = (
            habits(format, [start, *chosen]),
            _has_usual_answer(origin.answer, [start, *chosen]),
        )
        search.is_plausible = lambda text: all(test(text) for test in tests)
    seconds = search.seconds_left * (0.7 if validated else 1)
    # A validator costs a process for each candidate, which warm runs do not.
    effort = min(effort, 1000) if validated else effort
    search.adopt(shrink(format, start, search.fails, effort=effort, seconds=seconds))
    return search.best != start


def _has_usual_answer(
    answer: Callable[[str], bytes] | None, samples: list[str]
) -> Callable[[str], bool]:
    """If no sample's answer is -1 or "impossible", the problem may promise that there is one."""
    if answer is None:
        return lambda text: True

    def kinds(text: str) -> set[bytes]:
        words = answer(text).split() or [b""]
        return {re.sub(rb"[0-9.]*[1-9][0-9.]*", b"1", word) for word in words}

    seen = [kinds(text) for text in samples[:_ANSWERS_SEEN]]
    usual = set().union(*seen)
    is_free_text = len(usual) > len(seen) // 4
    return lambda text: is_free_text or kinds(text) <= usual
