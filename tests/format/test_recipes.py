"""What must hold for every recipe and every bundled problem."""

import pickle
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.format.edits.knobs import knobs
from judge.format.expressions import KIND
from judge.format.functions import flat
from judge.format.generating.enumeration import size_is_value_count, tiny_inputs
from judge.format.generating.extremes import large_styles, sized_styles
from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.text import read, write
from judge.format.validate import is_legal
from judge.values import replace
from tests.format.cookbook import blocks, bundled, examples, parsed, recipes
from tests.format.plain_validators import check

ALL = recipes() | bundled()
every_format = pytest.mark.parametrize("name", ALL)


def values_by_name(scope, record, found):
    for name, var in scope.vars.items():
        found.setdefault(name, []).extend(flat(record[name]) if var.shape else [record[name]])
    for block in scope.blocks():
        for inner in record[block.name]:
            values_by_name(block.bodies[inner[KIND]], inner, found)
    return found


def value_count(format, data):
    """Each letter is a value, and so is the word that opens a query. A sentinel is not."""
    found = values_by_name(format.top, data, {})
    printed = {var.name for var in format.variables() if not var.hidden}
    queries = sum(len(data[b.name]) for b in format.top.blocks() if len(b.bodies) > 1)
    return sum(len(found.get(name, ())) for name in printed) + queries


def narrowed(name, *constraints):
    format, where = ALL[name]
    for wide, few in (("()[] a-zA-Z", "( "), ("a-zA-Z", "ab"), ("a-z", "ab")):
        where = where.replace(wide, few)
    return parse_format(format, "\n".join([where, *constraints]))


def test_the_cookbook_is_broad_and_brief():
    lengths = [len(text.splitlines()) for text in blocks("toml").values()]
    assert len(lengths) >= 18
    assert sum(length <= 8 for length in lengths) >= 12


@pytest.mark.parametrize("name", recipes())
def test_the_example_is_legal(name):
    check(name, examples()[name])
    assert is_legal(parsed(name), read(parsed(name), examples()[name]))


@every_format
@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(seed=st.integers(0, 2**32))
def test_generated_inputs_are_legal_and_read_back(name, seed):
    format = parsed(name)
    data = generate(format, Random(seed))
    text = write(format, data)
    check(name, text)
    assert is_legal(format, data)
    assert read(format, text) == data
    blanks_count = any(" " in var.choices for var in format.variables())
    assert read(format, text.replace("\n", "\r\n" if blanks_count else " \r\n")) == data


@every_format
def test_small_inputs_are_small_and_varied(name):
    format, rng = parsed(name), Random(1)
    made = [generate(format, rng) for _ in range(200)]
    counts = sorted(value_count(format, data) for data in made)
    assert counts[179] <= (80 if name == "Floors with blank lines" else 70)  # it has four sizes
    assert counts[-1] <= 1000
    assert len({write(format, data) for data in made}) >= 140


@every_format
def test_a_format_sent_to_another_process_generates_the_same(name):
    format = parsed(name)
    expected = write(format, generate(format, Random(5)))
    copy = pickle.loads(pickle.dumps(format))
    assert write(copy, generate(copy, Random(5))) == expected


@every_format
def test_tiny_inputs_are_legal_distinct_and_ordered(name):
    format = parsed(name)
    found = list(islice(tiny_inputs(format), 150))
    assert [size for size, _ in found] == sorted(size for size, _ in found)
    inputs = [(size, data) for size, data in found if data is not None]
    assert len({write(format, data) for _, data in inputs}) == len(inputs) >= 50
    for size, data in inputs:
        check(name, write(format, data))
        assert size >= value_count(format, data)
        assert size == value_count(format, data) or not size_is_value_count(format)


TOO_MANY = ("22944", "Times of day")  # even their smallest inputs have many values


@pytest.mark.parametrize("name", [name for name in ALL if name not in TOO_MANY])
def test_tiny_inputs_miss_nothing(name):
    """With narrow values, the enumeration ends, and it holds whatever can be generated."""
    wide = [v for v in parsed(name).variables() if v.role == "value" and not v.choices]
    limit = {False: "0 <= {} <= 2", True: "0 <= {} <= 0.01"}
    constraints = [limit[var.decimals > 0].format(var.name) for var in wide]
    constraints += [f"{v.name} <= 3" for v in parsed(name).variables() if v.role == "range"]
    format = narrowed(name, *constraints)
    most = next(value_count(format, d) for _, d in tiny_inputs(format) if d is not None) + 3
    most += {"A distance matrix": 2, "14923": -1}.get(name, 0)
    texts = [write(format, data) for _, data in tiny_inputs(format, most) if data is not None]
    assert len(set(texts)) == len(texts)
    assert all(value_count(format, read(format, text)) <= most for text in texts[-20:])
    rng = Random(3)
    made = [generate(format, rng, Style(rng.randint(2, most))) for _ in range(150)]
    small = {write(format, data) for data in made if value_count(format, data) <= most}
    assert small
    assert small <= set(texts)


@every_format
def test_large_styles_reach_every_bound(name):
    """The counts are capped, to keep this quick."""
    dimensions = [var for var in parsed(name).variables() if var.is_dimension]
    format = narrowed(name, *(f"{var.name} <= 12" for var in dimensions))
    seen = {}
    for seed, (_, style) in enumerate(large_styles(format)):
        data = generate(format, Random(seed), style)
        check(name, write(format, data))
        values_by_name(format.top, data, seen)
    for var in format.variables():
        is_free = var.role == "value" and not var.choices
        # A tree's slots only number its nodes, and the range that is derived for them is loose.
        if var.is_dimension or (is_free and var.name != "slot"):
            assert (min(seen[var.name]), max(seen[var.name])) == (var.least, var.most), var.name


@every_format
def test_the_largest_styles_scale_down(name):
    format = parsed(name)
    for label, style in sized_styles(format):
        data = generate(format, Random(1), replace(style, size=300))
        check(name, write(format, data))
        assert value_count(format, data) <= 1000, label


@every_format
def test_a_knob_turns_one_number_between_legal_ends(name):
    format, rng = parsed(name), Random(2)
    for _ in range(3):
        data = generate(format, rng, Style(12))
        before = write(format, data)
        if (knob := knobs(format, data, rng)) is None:
            fixed = [v.role != "value" or v.choices for v in format.variables()]
            tied = ("A distance matrix", "A letter beside each number")
            assert all(fixed) or name in (*tied, "Commands", "A list in brackets")  # may be empty
            continue
        low, high = (write(format, knob.at(end)) for end in (knob.low, knob.high))
        check(name, low)
        check(name, high)
        assert sum(a != b for a, b in zip(low.split(), high.split(), strict=True)) == 1
        assert write(format, data) == before
