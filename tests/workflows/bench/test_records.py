import json

import pytest

from judge.errors import UsageError
from judge.report.messages.sentences import word
from judge.values import replace
from judge.workflows.bench.records import load_record, save_record, with_baseline
from tests.workflows.bench.examples import benchmark, timed

BEFORE = benchmark(timed("a.py", 0.4), timed("b.py", 0.4))


@pytest.fixture
def store(tmp_path):
    save_record(tmp_path / "sum", "before", BEFORE)
    return tmp_path / "sum"


def test_only_a_change_beyond_the_noise_is_clear(store):
    now = benchmark(timed("a.py", 0.2), timed("b.py", 0.42), timed("new.py", 1))
    compared = with_baseline(now, load_record(store, "before"))
    a, b, new = (entry.change for entry in compared.entries)
    assert (a.ratio, a.clear, b.clear, new, compared.warnings) == (0.5, True, False, None, ())


def test_two_single_files_are_compared_whatever_their_names(store):
    save_record(store, "old", benchmark(timed("old.py", 0.4)))
    compared = with_baseline(benchmark(timed("new.py", 0.8)), load_record(store, "old"))
    assert compared.entries[0].change.ratio == 2


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"machine": "abacus"}, "another machine: abacus"),
        ({"toolchains": {"Python": "2.7"}}, "another toolchain: 2.7, now 3.12.1"),
        ({"families": ("snake",)}, "other families"),
        ({"size": 40}, "not compared: it was timed at 40×40"),
        ({"timings": {}}, "no time for any solution"),
    ],
)
def test_an_unfair_comparison_is_flagged(store, change, warning):
    (given,) = with_baseline(BEFORE, replace(load_record(store, "before"), **change)).warnings
    assert warning in word(given)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format version 2"),
        ({"size": None}, "not a saved benchmark"),
        ({"timings": {"a.py": {"family": "snake", "seconds": []}}}, "not a saved benchmark"),
    ],
)
def test_a_record_that_cannot_be_read(store, change, message):
    path = store / "bench/before.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(UsageError, match=message):
        load_record(store, "before")


def test_names(store):
    with pytest.raises(UsageError, match="there are: before"):
        load_record(store, "after")
    with pytest.raises(UsageError, match="cannot name"):
        save_record(store, "../out", BEFORE)
    assert (store.parent / ".gitignore").read_text() == "*\n"
