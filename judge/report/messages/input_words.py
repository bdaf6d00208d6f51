"""What people are told of an input, in place of the stage and case name that the JSON gives."""

import re
from collections.abc import Mapping

from judge.inputs.stages import Stage
from judge.report.messages.words import count

# Each takes the case's name.
_ONE_INPUT = {
    Stage.SAMPLES: "the sample {}",
    Stage.SAVED: "an input that was saved earlier ({})",
    Stage.TINY: "one of the smallest inputs ({})",
    Stage.SMALL: "a small random input ({})",
    Stage.GUIDED: "a small input that the code suggested ({})",
    Stage.LARGE: "an extreme input ({})",
    Stage.WORST: "one of the problem's worst cases ({})",
    Stage.SLOWEST: "an input built to be slow ({})",
    Stage.GIVEN: "your input {}",
}
_MIDDLE_SIZE = r"(?:about|at most) [\d,]+ values"
# Case names that describe the input by themselves, whatever their stage. The first match counts.
_BY_NAME = (
    (r"sample \d+", r"\g<0>"),
    (r"(an input like the samples), after .*", r"\1"),
    (r"(case \d+) from (.*)", r"an input from \2 (\1)"),
    (r"largest, random", "a random input of the largest size"),
    (r"largest, (.*)", r"an input of the largest size (\1)"),
    (r"((?:very )?large), (.*)", r"a \1 input (\2)"),
    (r"large but for ([^,]+)", r"a large input with a low \1"),
    (r"large but for ([^,]+), (.*)", r"a large input with a low \1 (\2)"),
    (r"every count high", "an input with every count at its highest"),
    (r"every count high, (.*)", r"an input with every count at its highest (\1)"),
    (_MIDDLE_SIZE, r"a random input of \g<0>"),
    (rf"({_MIDDLE_SIZE}), (.*)", r"an input of \1 (\2)"),
)
# Each follows a number of inputs.
_KINDS = {
    Stage.SAVED: "saved earlier",
    Stage.TINY: "of the smallest",
    Stage.SMALL: "small",
    Stage.GUIDED: "suggested by the code",
    Stage.LARGE: "large",
    Stage.SLOWEST: "built to be slow",
}
_NOUNS = {Stage.SAMPLES: "sample", Stage.WORST: "worst case"}


def an_input(case: str, stage: Stage | None = None) -> str:
    """Such as "a random input of the largest size". With no stage, the name may be all there is."""
    for pattern, phrase in _BY_NAME:
        if found := re.fullmatch(pattern, case):
            return found.expand(phrase)
    if stage not in _ONE_INPUT:
        return case
    return _ONE_INPUT[stage].format(case).removesuffix(" ()")


def is_random(case: str) -> bool:
    """Whether a large input has no pattern."""
    return bool(re.fullmatch(rf"(?:.*, )?random|{_MIDDLE_SIZE}", case))


def inputs_by_kind(cases: Mapping[Stage, int]) -> str:
    return ", ".join(
        count(n, _NOUNS[stage]) if stage in _NOUNS else f"{n:,} {_KINDS.get(stage, stage)}"
        for stage, n in cases.items()
    )
