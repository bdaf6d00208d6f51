"""A bound on the answer: an input whose answer breaks it is illegal, wherever it is made."""

import pytest

from judge.describe.amend import amend
from judge.format.answers import allows_answer
from judge.format.errors import FormatError
from judge.format.parse import parse_format


@pytest.mark.parametrize(
    ("bound", "allowed", "refused"),
    [
        ("answer <= 10^9", "1000000000 -5 YES", "3\n1000000001\n"),
        ("-2^31 <= answer <= 2^31-1", "-2147483648 2147483647", "-2147483649"),
        ("|answer| <= 10^18", f"-{10**18}", f"[1,-{10**18 + 1}]"),
        ("abs(answer) < 5", "Case #7: 4.99 x86", "5.0"),
        ("answer in [0, 1.5]", "", "2e0"),
        ("9 >= answer", "9", "1" + "0" * 5000),
    ],
)
def test_every_number_of_an_answer_is_bounded(bound, allowed, refused):
    format = parse_format("N", f"1 <= N <= 9; {bound}")
    assert allows_answer(format, allowed) and not allows_answer(format, refused)


@pytest.mark.parametrize(
    "bound",
    [
        "answer <= N",
        "answer % 2 == 0",
        "|answer| >= 1",
        "2answer < 9",
        "prime(answer)",
        "answer == 1",
    ],
)
def test_only_constant_bounds_are_taken(bound):
    with pytest.raises(FormatError, match="constant bounds only"):
        parse_format("N", f"1 <= N <= 9; {bound}")


def test_bounds_that_no_answer_keeps_are_refused():
    with pytest.raises(FormatError, match="no answer can satisfy"):
        parse_format("N", "1 <= N <= 9; 5 <= answer; answer < 5")


def test_a_variable_may_be_named_answer():
    assert allows_answer(parse_format("answer", "1 <= answer <= 9"), "10")


@pytest.mark.parametrize(
    ("old", "correction", "ends"),
    [
        ("answer <= 10", "answer <= 20", (-30, 20)),
        ("-10 <= answer <= 10", "|answer| <= 20", (-20, 20)),
        ("|answer| <= 5 + 5", "answer <= 20", (-10, 20)),
        ("|answer| <= 10", "answer >= -20", (-20, 10)),
        ("|answer| <= 10", "N <= 5", (-10, 10)),
    ],
)
def test_a_correction_replaces_the_same_side(old, correction, ends):
    format = amend("N", f"1 <= N <= 9\n{old}", (), correction, parse_format).format
    allowed = [n for n in range(-30, 31) if allows_answer(format, str(n))]
    assert (allowed[0], allowed[-1]) == ends


PAIR = "a, b = map(int, input().split())\n"
PRODUCT = PAIR + "print(a * b)"
FORMAT = "--format 'a b' --where '1 <= a, b <= 9; answer <= 20'"
STRESS = "stress mine.py --seed 1 --jobs 1"
SMALL = f"{STRESS} --against ref.py {FORMAT}"
SUM = "input(); s = sum(map(int, input().split()))\n"
SUMS = "--format 'N; A[N]' --where '1 <= N <= 3000; 1 <= A <= 10^9; answer <= 10^9'"


def failure_of(report):
    return report["results"][0]["failure"]


@pytest.mark.parametrize("beyond", ["print(0)", "exit(1)"])
def test_an_illegal_input_accuses_nobody_and_is_not_counted(empty, beyond):
    empty.write({"ref.py": PRODUCT, "mine.py": PAIR + f"print(a * b) if a * b <= 20 else {beyond}"})
    printed = empty.run(f"{SMALL} --cases 200").stdout
    legal = sum(a * b <= 20 for a in range(1, 10) for b in range(1, 10))
    assert "every legal input" in printed and f"{legal} inputs" in printed
    assert "no answer to compare with" not in printed


@pytest.mark.parametrize("wrong", ["print(0)", "exit(1)"])
def test_shrinking_keeps_the_bound(empty, wrong):
    mine = f"a = int(input())\n{wrong} if a < 500 or a >= 700 else print(1000 - a)"
    empty.write({"ref.py": "print(1000 - int(input()))", "mine.py": mine})
    where = "--format a --where '1 <= a <= 999; answer <= 500'"
    failure = failure_of(empty.json(f"{STRESS} --against ref.py {where} --stage small", 1))
    assert (failure["input"], failure["doubtful"]) == ("700\n", False)


def test_large_inputs_are_lowered_until_they_are_legal(empty):
    empty.write({"ref.py": SUM + "print(s)", "mine.py": SUM + "print(s % 2**31)"})
    command = f"{STRESS} --against ref.py {SUMS} --stage large --stage slowest --cases 8"
    assert "largest size" not in empty.run(command).stdout.splitlines()[-1]
    empty.write(
        {"mine.py": "exit(1) if input() == '3000' else print(sum(map(int, input().split())))"}
    )
    assert not failure_of(empty.json(command, 1))["doubtful"]


@pytest.mark.parametrize("flags", ["--stage large --index 12", "--size 3000", "--index 1"])
def test_gen_makes_a_legal_input(empty, flags):
    empty.write({"ref.py": SUM + "print(s)"})
    printed = empty.run(f"gen --against ref.py {SUMS} --seed 1 {flags}").stdout
    assert 0 < sum(map(int, printed.split()[1:])) <= 10**9


def test_a_long_string_is_shortened_where_only_its_length_counts(empty):
    empty.write({"ref.py": "print(2 ** len(input()))"})
    where = """--format S --where 'S in "ab"; len(S) <= 3000; answer <= 10^18'"""
    assert 30 < len(empty.run(f"gen --against ref.py {where} --size 3000 --seed 1").stdout) <= 66


def test_a_saved_case_beyond_the_bound_is_passed_over(empty):
    empty.write({"ref.py": PRODUCT, "mine.py": PAIR + "print(min(a * b, 20))"})
    empty.run(SMALL.replace("<= 20", "<= 99"), 1)
    empty.run(SMALL)


def test_a_failure_without_an_answer_is_doubtful(empty):
    empty.write({"mine.py": PAIR + "assert a * b <= 20"})
    failure = failure_of(empty.json(f"{STRESS} {FORMAT}", 1))
    assert failure["doubtful"] and "answer <= 20 could not be checked" in failure["unread"][0]


def test_a_reference_that_overflows_makes_no_plain_accusation(empty):
    empty.write({"ref.py": PAIR + "print(a * b % 21)", "mine.py": PRODUCT})
    failure = failure_of(empty.json(SMALL, 1))
    assert failure["doubtful"] and "the output breaks answer <= 20" in failure["unread"][0]


def test_a_reference_may_crash_beyond_the_bound(empty):
    empty.write({"ref.py": PAIR + "assert a * b <= 20; print(a * b)", "mine.py": PRODUCT})
    assert "no answer to compare with" in empty.run(f"{SMALL} --stage tiny").stdout


def test_a_sample_is_judged_whatever_its_answer(empty):
    mine = PAIR + "print(min(a * b, 20))"
    empty.write({"ref.py": PRODUCT, "mine.py": mine, "t/1.in": "9 9\n", "t/1.out": "81\n"})
    failure = failure_of(empty.json(f"{SMALL} --tests t", 1))
    assert (failure["input"], failure["doubtful"]) == ("9 9\n", False)


def test_a_bound_that_no_input_keeps_is_no_pass(empty):
    empty.write({"ref.py": PRODUCT, "mine.py": PRODUCT + "\n"})
    done = empty.run(SMALL.replace("<= 20", "<= 0"), 3)
    assert "breaks its bound" in done.stderr


def test_a_disagreement_says_that_the_bound_is_unchecked(empty):
    empty.write({"mine.py": PRODUCT, "other.py": PAIR + "print(a * b % 21)"})
    assert "could not be checked" in empty.run(f"{STRESS} other.py {FORMAT}", 1).stdout
