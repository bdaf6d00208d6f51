"""Random small problems, of which judge is told too much or too little. No claim may be false."""

import re
from dataclasses import dataclass
from itertools import product
from random import Random

import pytest

from tests.cli.test_claims import statement
from tests.describe.validators import program
from tests.support import need

# Each in Python, in C++, and in words that no reader knows. `v` holds the numbers after N.
RULES = [
    ("True", "true", None),
    ("sum(v) % 2 == 0", "accumulate(v.begin(), v.end(), 0) % 2 == 0", "A is wholesome."),
    ("v == sorted(v)", "is_sorted(v.begin(), v.end())", "A is tidy."),
    ("v[0] != 2", "v[0] != 2", "The input is auspicious."),
]
VALIDATED = "--validator validator.py --protocol testlib"
READ = "n, *v = map(int, open(0).read().split())\n"


@dataclass
class Truth:
    """N numbers from 1 to `top`, which meet a rule. The solution fails on `failing` alone."""

    longest: int
    top: int
    rule: tuple
    failing: set

    def inputs(self, more=0):
        values = range(1, self.top + 1 + more)
        return [v for n in range(1, self.longest + 1 + more) for v in product(values, repeat=n)]

    def legal(self):
        return [v for v in self.inputs() if eval(self.rule[0], {"v": list(v)})]


def text_of(values):
    return f"{len(values)}\n{' '.join(map(str, values))}\n"


def random_truth(rng):
    truth = Truth(rng.randint(2, 3), rng.randint(3, 4), rng.choice(RULES), set())
    needle = rng.choice(truth.legal())
    bugs = [
        lambda v: v == needle,
        lambda v: v not in truth.legal(),
        lambda v: len(v) == truth.longest,
        lambda v: len(v) == truth.longest and v[-1] == truth.top,
        lambda v: len(v) > 1 and v[0] > v[1],
        lambda v: v[0] == truth.top or len(v) == truth.longest,
        lambda v: rng.random() < 0.08,
    ]
    truth.failing = {*filter(rng.choice(bugs), truth.inputs(more=1))}
    return truth


def stated(truth, rng, bounds, rules):
    passing = [v for v in truth.legal() if v not in truth.failing]
    samples = [(text_of(v).strip(), sum(v)) for v in rng.choices(passing, k=2)]
    lines = [rf"$1 \le {name} \le {most}$" for name, most in bounds.items()]
    return {"s.md": statement([*lines, *filter(None, rules)], "N\nA_1 A_2 ... A_N", *samples)}


def statement_with_an_unread_rule(truth, rng):
    bounds = {"N": truth.longest, "A_i": truth.top}
    return stated(truth, rng, bounds, [truth.rule[2]]), "--statement s.md"


def statement_that_lacks_a_bound(truth, rng):
    bounds = rng.choice([{"N": truth.longest}, {"A_i": truth.top}])
    return stated(truth, rng, bounds, [truth.rule[2]]), "--statement s.md"


def statement_with_an_unread_exception(truth, rng):
    bounds = {"N": truth.longest, "A_i": truth.top - 1}
    files = stated(truth, rng, bounds, [truth.rule[2], "A may also have a zenith."])
    return files, "--statement s.md"


def narrowed_statement(truth, rng):
    files, flags = statement_with_an_unread_rule(truth, rng)
    return files, f"{flags} --where 'N <= {truth.longest - 1}'"


def validator_in_cpp(truth, rng):
    need("g++")
    # An alternative hides the highest value from whoever reads the bounds alone.
    last = rng.choice(["", f"for (int x : v) ensure(x < {truth.top} || x == {truth.top});"])
    body = f"""int n = inf.readInt(1, {truth.longest}, "N"); NL
        auto v = inf.readInts(n, 1, {truth.top + bool(last)}, "A"); NL
        {last} ensure({truth.rule[1]});"""
    source = "#include <algorithm>\n#include <numeric>\n" + program(body)
    return {"validator.cpp": source}, "--validator validator.cpp"


def validator_in_python(truth):
    bounds = f"1 <= n == len(v) <= {truth.longest} and 1 <= min(v) and max(v) <= {truth.top}"
    return {"validator.py": f"{READ}assert {bounds} and {truth.rule[0]}"}


def wider_format_with_a_validator(truth, rng):
    where = f"1 <= N <= {truth.longest}; 1 <= A <= {truth.top + 1}"
    flags = f"--format 'N; A[N]' --where '{where}' {VALIDATED}"
    return validator_in_python(truth), flags


def narrow_generator(truth, rng):
    some = [text_of(v) for v in truth.legal() if max(v) < truth.top]
    code = f"import sys; print({some!r}[int(sys.argv[1]) % {len(some)}], end='')"
    return {"gen.py": code}, "--gen gen.py"


def narrow_generator_with_a_validator(truth, rng):
    files, flags = narrow_generator(truth, rng)
    return files | validator_in_python(truth), f"{flags} {VALIDATED}"


ROUTES = [
    statement_with_an_unread_rule,
    statement_that_lacks_a_bound,
    statement_with_an_unread_exception,
    narrowed_statement,
    validator_in_cpp,
    wider_format_with_a_validator,
    narrow_generator,
    narrow_generator_with_a_validator,
]


def is_smaller(one, other):
    if len(one) != len(other):
        return len(one) < len(other)
    return one != other and all(a <= b for a, b in zip(one, other, strict=True))


def holds(fact, values):
    """Whether a fact about N alone holds. The others are too many to read back."""
    found = re.fullmatch(r"N (=|≥|≤) (\d+)", fact)
    sign = found and {"=": "==", "≥": ">=", "≤": "<="}[found[1]]
    return not found or eval(f"{len(values)} {sign} {found[2]}")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("route", ROUTES)
def test_no_claim_is_false(empty, route, seed):
    rng = Random(f"{route.__name__} {seed}")
    truth = random_truth(rng)
    files, flags = route(truth, rng)
    mine = f"{READ}print(sum(v) + (tuple(v) in {sorted(truth.failing)!r}))"
    empty.write({**files, "ref.py": READ + "print(sum(v))", "mine.py": mine})
    line = f"stress mine.py --against ref.py {flags} --cases 400 --seed {seed} --jobs 1"
    done = empty.run(line, code=(0, 1, 3), early=True)
    screen = " ".join(done.stdout.split())
    legal = truth.legal()
    failing = [v for v in legal if v in truth.failing]

    if done.returncode == 0:
        if "every legal input" in screen:
            assert not failing
            assert int(re.search(r"Tried (\d+) input", screen)[1]) >= len(legal)
        if found := re.search(r"every input of up to (\d+) values", screen):
            assert all(1 + len(v) > int(found[1]) for v in failing)
        if " but " not in done.stdout.splitlines()[-1]:  # so the largest size was tried
            assert any(len(v) == truth.longest for v in legal if v not in failing)
    if done.returncode != 1:
        return
    # The failure is on screen as it was found, and then as it was shrunk. An input that stays the
    # same is not printed again.
    _, *showings, _ = re.split("(?m)^─+$", done.stdout)
    assert "\nInput\n" in showings[0]
    for shown in showings:
        if found := re.search(r"\nInput\n\d+\n(.*)", shown):
            values = tuple(map(int, found[1].split()))
        words = " ".join(shown.split())
        assert values in truth.failing
        if "WA mine.py: " in words:
            assert values in legal
        if "no smaller input fails" in words.lower():
            assert not any(is_smaller(v, values) for v in failing)
        if found := re.search(r"It fails (?:only|exactly) when (.*?)\.", words):
            assert all(holds(fact, v) for fact in found[1].split(" and ") for v in failing)
