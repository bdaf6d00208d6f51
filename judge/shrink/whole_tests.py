"""Dropping whole test cases from a wrong answer's input, together with their part of the answer."""

from collections.abc import Iterator

from judge.format.cases import case_block, count_name, only_cases
from judge.format.spec import Format
from judge.format.text import IllegalInput, read, write
from judge.format.validate import is_legal

_WIDENING = 4


def around_first_wrong(
    format: Format, input: bytes, answer: bytes, output: bytes
) -> Iterator[tuple[bytes, bytes]]:
    """Inputs that end with the first wrong test case, fewest cases first, each with its answer.

    The answers are guesses: each test case is taken to have the same number of lines.
    """
    if (block := case_block(format)) is None:
        return
    try:
        data = read(format, input.decode(errors="replace"))
    except IllegalInput:
        return
    tests, wanted, got = data[count_name(block)], answer.rstrip().splitlines(), output.splitlines()
    if tests < 2 or len(wanted) % tests:
        return
    pairs = enumerate(zip(wanted, [*got, b""], strict=False))
    line = next((k for k, (one, other) in pairs if one.split() != other.split()), None)
    if line is None:
        return
    each = len(wanted) // tests
    stop = line // each + 1
    starts = (max(stop - _WIDENING**k, 0) for k in range(stop.bit_length() + 1))
    for start in dict.fromkeys(starts):
        if stop - start < tests and is_legal(format, fewer := only_cases(data, range(start, stop))):
            lines = wanted[start * each : stop * each]
            yield write(format, fewer).encode(), b"\n".join(lines) + b"\n"
