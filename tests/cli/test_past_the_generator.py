"""A validator takes the search past a small generator, as far as it is shown to allow."""

import pytest

from judge.describe.examples.limits import find_limit
from tests.describe.validators import program
from tests.support import need

READ = "n = int(input()); a = list(map(int, input().split()))\n"
SEEDED = "import random, sys\nrandom.seed(sys.argv[1])\n"
PARSE = "def validate(text):\n    n, *a = map(int, text.split())\n    return len(a) == n"
FILES = {
    "gen.py": SEEDED + "n = random.randint(1, 6); print(n); print(*random.choices(range(9), k=n))",
    "right.py": READ + "print(sum(a))",
    "short.py": READ + "print(sum(a[:20]))",
    "low.py": READ + "print(sum(x % 500 for x in a))",
    "both.py": PARSE + " and 1 <= n <= 77 and all(0 <= x <= 1000 for x in a)",
    "length.py": PARSE + " and 1 <= n <= 77",
    "layout.py": PARSE,
    "both.cpp": program('int n = inf.readInt(1, 77, "n"); NL\ninf.readInts(n, 0, 1000, "a"); NL'),
    "length.cpp": program(
        'int n = inf.readInt(1, 77, "n"); NL\n'
        "for (int i = 0; i < n; i++) { if (i) SP inf.readInt(); } NL"
    ),
}
STRESS = "--against right.py --gen gen.py --seed 1 --jobs 1 --cases 120"


@pytest.fixture
def folder(empty):
    need("g++")
    empty.write(FILES)
    return empty


def failing_input(desk, line):
    failure = desk.json(f"stress {line} {STRESS}", code=1)["results"][0]["failure"]
    return [*map(int, failure["input"].split())]


@pytest.mark.parametrize("validator", ["both.cpp", "both.py"])
def test_lengths_and_values_go_up_to_the_limits(folder, validator):
    assert failing_input(folder, f"low.py --validator {validator}") == [1, 500]
    where = folder.json(f"format --gen gen.py --validator {validator}")["where"]
    assert where.lower().splitlines() == ["1 <= n <= 77", "0 <= a <= 1000"]


@pytest.mark.parametrize("validator", ["length.cpp", "length.py"])
def test_a_value_with_no_limit_stays_within_the_generator(folder, validator):
    done = folder.run(f"stress low.py --validator {validator} {STRESS}")
    assert "the validator showed no limit on A" in done.stdout.splitlines()[-1]
    assert failing_input(folder, f"short.py --validator {validator}")[0] == 21


def test_a_validator_with_no_limits_widens_nothing(folder):
    done = folder.run(f"stress short.py --validator layout.py {STRESS}")
    assert "it was not seen to set a limit" in done.stderr
    assert "no large input was tried" in done.stdout


def test_a_rule_that_chance_never_meets_survives(folder):
    marks = "m = random.randint(1, n - 3); a[m] = a[m + 1] = -1\n"
    draws = "n = random.randint(5, 8); a = random.choices(range(9), k=n)\n"
    rule = " and 5 <= n <= 77 and a.count(-1) == 2 and a[a.index(-1) + 1 :][0] == -1"
    folder.write({"gen.py": SEEDED + draws + marks + "print(n); print(*a)"})
    folder.write({"marks.py": PARSE + rule + " and all(-1 <= x <= 1000 for x in a)"})
    n, *values = failing_input(folder, "short.py --validator marks.py")
    assert n > 20 and values.count(-1) == 2 and values[values.index(-1) + 1] == -1


@pytest.mark.parametrize("limit", [7, 8, 77, 999, 1000, 123_456, 10**18 + 3])
def test_a_limit_is_found_exactly(limit):
    assert find_limit(lambda n: n <= limit, 7, 1, (), is_size=True) == limit
    assert find_limit(lambda n: n >= -limit, 0, -1, (), is_size=False) == -limit


@pytest.mark.parametrize(
    "accepts", [lambda n: True, lambda n: n < 2**31, lambda n: n < 500 or None]
)
def test_no_refusal_an_overflow_or_a_failure_is_no_limit(accepts):
    assert find_limit(accepts, 7, 1, (), is_size=False) is None
