"""A run claims only what it knows: every legal input, smallest, largest, and a plain accusation."""

import pytest

from tests.support import need


def statement(constraints, layout, *samples):
    rules = "".join(f"- {each}\n" for each in constraints)
    examples = "".join(
        f"## Sample Input {k}\n```\n{input}\n```\n## Sample Output {k}\n```\n{output}\n```\n"
        for k, (input, output) in enumerate(samples, 1)
    )
    return (
        f"## Constraints\n{rules}\n## Input\n```\n{layout}\n```\n"
        f"## Output\nPrint the answer.\n{examples}"
    )


STATED = "stress mine.py --against ref.py --statement s.md --seed 1 --jobs 1"


def failure_of(report):
    (result,) = report["results"]
    return result["failure"]


@pytest.mark.parametrize(("layout", "sample"), [("N", "3"), ("A B", "1 2")])
def test_a_handful_of_assumed_inputs_is_no_pass(empty, layout, sample):
    echo = "print(input())"
    page = statement(["All values are integers."], layout, (sample, sample))
    empty.write({"s.md": page, "ref.py": echo, "mine.py": f"{echo}\n"})
    done = empty.run(f"{STATED} --cases 200", 3)
    assert "assumed" in done.stderr and "every legal input" not in done.stdout


@pytest.mark.parametrize(
    ("extra", "flags", "is_claimed"),
    [([], "", True), (["N may also be a glorp."], "", False), ([], "--where 'N <= 40'", False)],
)
def test_every_legal_input_needs_the_whole_statement(empty, extra, flags, is_claimed):
    page = statement([r"$1 \le N \le 50$", *extra], "N", ("3", "3"))
    empty.write({"s.md": page, "ref.py": "print(input())", "mine.py": "print(int(input()))"})
    assert ("every legal input" in empty.run(f"{STATED} {flags} --cases 200").stdout) == is_claimed


MINUTES = "s = input(); print(int(s[:2]) * 60 + int(s[3:]))"
CLOCK = {
    "s.md": statement(["s is a valid time of day."], "s", ("12:30", 750), ("01:05", 65)),
    "ref.py": "h, m = input().split(':'); print(int(h) * 60 + int(m))",
}


def test_a_time_of_day_is_shrunk_to_a_time_of_day(empty):
    empty.write({**CLOCK, "mine.py": MINUTES.replace("int(s[:2])", "(int(s[:2]) or 24)")})
    failure = failure_of(empty.json(STATED, 1))
    assert (failure["input"], failure["doubtful"]) == ("00:00\n", False)


READ = "input(); a = [*map(int, input().split())]\n"
TIDY = {
    "s.md": statement(
        [r"$1 \le N \le 9$", r"$1 \le A_i \le 50$", "A is tidy."],
        "N\nA_1 A_2 ... A_N",
        ("3\n1 4 9", 9),
        ("4\n2 2 7 8", 8),
    ),
    "ref.py": READ + "print(max(a))",
}


def test_a_failure_unlike_the_samples_is_doubtful_from_its_first_line(empty):
    empty.write({**TIDY, "mine.py": READ + "print(a[-1])"})
    lines = empty.run(STATED, 1).stdout.splitlines()
    assert any(" mine.py (doubtful, as the input may be illegal): " in line for line in lines)
    assert "though the input may be illegal" in lines[-1]


def test_an_array_keeps_the_order_that_the_samples_share(empty):
    empty.write({**TIDY, "mine.py": READ + "print(a[-1] if len(a) < 5 else a[3])"})
    failure = failure_of(empty.json(STATED, 1))
    assert (failure["input"], failure["doubtful"]) == ("5\n1 1 1 1 2\n", False)


def test_the_smallest_input_has_the_lowest_numbers_too(empty):
    read = "n, s, *a = map(int, open(0).read().split())\n"
    empty.write({"ref.py": read + "print(0)", "mine.py": read + "print(int(sum(a) == s))"})
    described = "--format 'N S; A[N]' --where '6 <= N <= 999; 1 <= S <= 10^6; 1 <= A <= 99'"
    done = empty.run(f"stress mine.py --against ref.py {described} --seed 3 --jobs 1", 1)
    assert "Input\n6 6\n1 1 1 1 1 1\n" in done.stdout
    assert "fails only when" not in done.stdout and "fails exactly when" not in done.stdout


def test_when_it_fails_is_said_once_every_input_was_tried(empty):
    read = "a, b = map(int, input().split())\n"
    empty.write({"ref.py": read + "print(a >= b)", "mine.py": read + "print(a > b)"})
    done = empty.run("stress mine.py --against ref.py --format 'A B' --where '1 <= A, B <= 9'", 1)
    assert "It fails exactly when A = B." in done.stdout


COUNTS = """#include <stdio.h>
int main(void) { long n = 0; while (getchar_unlocked() != EOF) n++; printf("%%d", n > %d); }"""

# An input that takes too much memory is not shrunk, which would take long at this size.
FILLS = """#include <stdio.h>
volatile char a[99 << 20];
int main(void) {
    long n = 0;
    while (getchar_unlocked() != EOF) n++;
    for (long i = 0; n > %d && i < sizeof a; i += 4096) a[i] = 1;
    puts("0");
}"""


@pytest.mark.parametrize(
    ("format", "where", "too_long"),
    [
        ("N M; g[N][M]", "1 <= N, M <= 2000; g in '.#'", 3_900_000),
        ("s", "1 <= len(s) <= 3000000; s in 'ab'", 2_990_000),
    ],
)
def test_inputs_go_up_to_the_stated_limit(empty, format, where, too_long):
    need("gcc")
    empty.write({"mine.c": FILLS % too_long, "ref.c": COUNTS % 10**9})
    line = f'stress mine.c --against ref.c --format "{format}" --where "{where}" --stage large'
    assert failure_of(empty.json(f"{line} --memory-limit 64 --jobs 1", 1))["case"].startswith(
        "largest"
    )


def test_a_size_that_cannot_be_made_is_never_called_largest(empty):
    need("gcc")
    empty.write({"mine.c": COUNTS % 2**30, "ref.c": COUNTS % 10**9})
    described = "--format s --where \"1 <= len(s) <= 10^12; s in 'a'\""
    report = empty.json(f"stress mine.c --against ref.c {described} --stage large --jobs 1")
    assert any("no input of the largest size" in gap for gap in report["gaps"])
    assert not report["results"][0]["slowest_case"].startswith("largest")


def test_being_like_the_samples_says_nothing_of_a_picture(empty):
    page = TIDY["s.md"].replace("A is tidy.", "A is tidy: ![](a.png)")
    empty.write({**TIDY, "s.md": page, "mine.py": READ + "print(a[-1] if len(a) < 5 else a[3])"})
    assert failure_of(empty.json(STATED, 1))["doubtful"]


def test_where_a_bound_is_missing_so_may_be_a_condition(empty):
    page = TIDY["s.md"].replace(r"A_i \le 50", "A_i")
    empty.write({**TIDY, "s.md": page, "mine.py": READ + "print(a[-1] if len(a) < 5 else a[3])"})
    assert failure_of(empty.json(STATED, 1))["doubtful"]
    assert not failure_of(empty.json(f"{STATED} --where 'A <= 50'", 1))["doubtful"]


def test_with_no_reference_a_crash_on_an_input_like_the_samples_is_doubtful(empty):
    empty.write({**TIDY, "mine.py": READ + "print(a[-1] if len(a) < 5 else a[9])"})
    assert failure_of(empty.json(STATED.replace("--against ref.py", ""), 1))["doubtful"]
