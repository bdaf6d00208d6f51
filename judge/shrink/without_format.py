"""Shrinking an input that has no format, so that something else must keep it legal.

That is the generator itself, a validator, or a format inferred from the generator's other outputs.
"""

import re
from collections.abc import Callable, Sequence
from itertools import compress, takewhile

from msgspec import Struct

from judge.shrink.budget import Budget
from judge.shrink.candidates import Text
from judge.shrink.draw_passes import DRAW_PASSES
from judge.shrink.draws import SteeredGenerator
from judge.shrink.reducer import C, Fails, Memo, Reducer, Shrunk
from judge.shrink.structured.candidate import Structured
from judge.shrink.structured.local_minima import Minimiser
from judge.shrink.text_passes import TEXT_PASSES
from judge.storage import tidied

_SAMPLES = 100  # inputs that the structure is inferred from
_ANSWERS_SEEN = 60  # of the samples, show which kinds of answer are usual
_FEW_VALUES, _FEW_BYTES = 16, 48  # an input within both is easy to read
_TINY_BYTES = 10  # so short an input is not worth building a generator for
_SAMPLE_BYTES = 1 << 18  # inference reads about this much, besides the failing input
_DRAWS_EFFORT = 40_000  # nothing follows the passes over draws, so they get far more tries


class ShrinkAids(Struct, frozen=True):
    """What is known of an input in place of a format. Each function may run a program."""

    is_legal: Callable[[str], bool]
    validated: bool  # `is_legal` asks a real validator, and does not just say yes
    more_inputs: Callable[[int, float], list[str]]  # up to so many, within so many seconds
    is_stored: bool = False  # no generator made it, so none may have been built yet
    answer: Callable[[str], bytes] | None = None  # the reference's, if that is cheap to ask
    # If a Python generator made it: a way to run its `steered_source` on some stdin, and the seed.
    steering: tuple[Callable[[bytes], bytes], int] | None = None
    # If a Hypothesis strategy made it: lets Hypothesis shrink, until the predicate gives None.
    shrink_strategy: Callable[[Callable[[str], bool | None]], None] | None = None
    reads: SteeredGenerator | None = None  # a validator that can be told what to read


def shrink_without_format(
    text: str, fails: Fails, origin: ShrinkAids, *, effort: int, seconds: float
) -> tuple[Shrunk, bool]:
    """A smaller failing input, and whether it is a guess, which no seed of the generator made."""
    trials, guessed = _Trials(text, fails, origin.is_legal, seconds), False
    if origin.shrink_strategy:
        origin.shrink_strategy(_one_by_one(trials, max(effort, 500)))
    elif origin.steering and not origin.validated and _shrink_draws(trials, *origin.steering):
        guessed = trials.simplest.text != text
    else:
        start, wanted = Text(text), _SAMPLES
        if origin.is_stored and origin.validated and _is_short(start):
            trials.reducer(start, effort).descend(TEXT_PASSES)
            wanted = _SAMPLES if len(trials.simplest.text) > _TINY_BYTES else 0
        samples = sorted(map(Text, origin.more_inputs(wanted, seconds / 3)))
        trials.reducer(start, effort).first_failing((s for s in samples if s < start), 16)
        if origin.reads and (read := origin.reads.recorded(trials.simplest.text)):
            trials.reducer(read, max(effort, 1), 0.5).descend(DRAW_PASSES)
        # If it is easy to read already, a smaller input that may be illegal is a bad trade.
        if origin.validated or not _is_short(trials.simplest):
            guessed = _shrink_by_inference(trials, origin, [s.text for s in samples], effort)
        if origin.validated:
            trials.reducer(trials.simplest, effort).descend(TEXT_PASSES)
        # Where the search makes its inputs from the validator, all that it accepts is legal.
        guessed = guessed and not origin.reads
    return Shrunk(trials.simplest.text, trials.calls, minimal=False), guessed


def _is_short(input: Text) -> bool:
    return input.size <= _FEW_VALUES and len(input.text) <= _FEW_BYTES


class _Trials:
    """Shared by the reducers of one shrink: the clock, the memo and the simplest failure seen."""

    def __init__(
        self, text: str, fails: Fails, is_legal: Callable[[str], bool], seconds: float
    ) -> None:
        self.simplest, self.calls = Text(text), 0
        self.checks = [is_legal]  # an input that one of these refuses is not run
        self.clock = Budget(effort=0, seconds=seconds)
        self._fails = fails
        self._memo: Memo = {}

    def reducer(self, start: C, effort: int, share_of_time: float = 1) -> Reducer[C]:
        budget = Budget(effort, self.clock.seconds_left * share_of_time)
        return Reducer(start, self._legal_and_fails, budget, self._memo)

    def _legal_and_fails(self, texts: Sequence[str]) -> list[bool]:
        in_time = takewhile(lambda _: self.clock.seconds_left, texts)
        is_legal = {text: all(check(text) for check in self.checks) for text in in_time}
        legal = list(compress(is_legal, is_legal.values()))
        failed = dict(zip(legal, self._fails(legal) if legal else (), strict=False))
        self.calls += len(failed)
        self.simplest = min([self.simplest, *(Text(text) for text in failed if failed[text])])
        decided = takewhile(lambda text: text in failed or not is_legal[text], is_legal)
        return [failed.get(text, False) for text in decided]


def _one_by_one(trials: _Trials, most_calls: int) -> Callable[[str], bool | None]:
    """The predicate for Hypothesis, which has passes of its own. None tells it to stop."""
    reducer = trials.reducer(trials.simplest, effort=0)

    def fails(example: str) -> bool | None:
        if trials.calls >= most_calls or reducer.stopped:
            return None
        found = Text(tidied(example.encode(errors="replace").decode()))
        return found.text == reducer.current.text or bool(reducer.failing([found]))

    return fails


def _shrink_draws(trials: _Trials, run: Callable[[bytes], bytes], seed: int) -> bool:
    """Shrink the generator's random draws. False if they cannot be steered."""
    if start := SteeredGenerator(run, seed).recorded(trials.simplest.text):
        trials.reducer(start, _DRAWS_EFFORT).descend(DRAW_PASSES)
    return start is not None


def _shrink_by_inference(
    trials: _Trials, origin: ShrinkAids, samples: list[str], effort: int
) -> bool:
    """Shrink within a format inferred from the samples. True if that gave a simpler input."""
    from judge.describe.examples import infer_format
    from judge.describe.examples.invariants import invariants_check

    start, room = trials.simplest.text, _SAMPLE_BYTES
    chosen = [start, *(text for text in samples if (room := room - len(text)) >= 0)]
    format = infer_format(chosen, validated=origin.validated) if trials.clock.seconds_left else None
    if format is None:
        return False
    if origin.validated:
        # A validator costs a process for each candidate, and the text passes are still to come.
        reducer = trials.reducer(Structured.of(format, start), min(effort, 1000), 0.7)
    else:
        trials.checks += [
            invariants_check(format, chosen),
            _has_usual_answer(origin.answer, chosen),
        ]
        reducer = trials.reducer(Structured.of(format, start), effort)
    Minimiser(reducer).run()
    # Between inputs of one length, the format knows better which is simpler.
    found, other = Text(reducer.current.text), trials.simplest
    trials.simplest = min(found, other, key=lambda each: (each.size, len(each.text)))
    return trials.simplest.text != start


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
