from random import Random
from statistics import median

import pytest

from judge.workflows.bench.ranking import differ, is_settled, rank, student_quantile


def noisy_rounds(seed, works, most=25):
    """A machine that drifts between rounds, jitters within them, and has the odd spike."""
    rng, rounds = Random(seed), {name: [] for name in works}
    for done in range(1, most + 1):
        drift = rng.lognormvariate(0, 0.25)
        for name, work in works.items():
            spike = rng.uniform(1.3, 2.5) if rng.random() < 0.08 else 1
            rounds[name].append(work * drift * spike * rng.lognormvariate(0, 0.1))
        if done >= 7 and is_settled(rounds):
            break
    return rounds


def test_copies_tie_and_more_work_ranks_lower_on_a_noisy_machine():
    works = {"one": 0.1, "copy": 0.1, "more": 0.15}
    ranks = [rank(noisy_rounds(seed, works)) for seed in range(200)]
    assert sum(each == {"one": 1, "copy": 1, "more": 3} for each in ranks) >= 196


def test_the_order_follows_the_rounds_when_the_machine_changes_speed():
    # The machine is twice as fast from the middle of round 8 on, and "more" ran last in it.
    less, more = [0.10] * 8 + [0.05] * 7, [0.15] * 7 + [0.075] * 8
    rounds = {"one": less, "copy": less, "more": more}
    assert median(more) < median(less)
    assert rank(rounds) == {"one": 1, "copy": 1, "more": 3}
    assert not is_settled(rounds)


def test_a_sure_but_tiny_difference_is_a_tie():
    assert rank({"a": [1.0] * 60, "b": [1.04] * 60}) == {"a": 1, "b": 1}
    assert rank({"a": [0.0010] * 60, "b": [0.00112] * 60}) == {"a": 1, "b": 1}


def test_two_rounds_prove_nothing():
    assert not differ([1, 1], [9, 9])
    assert differ([1, 1, 1], [9, 9, 9])
    assert not is_settled({"a": [1, 1], "b": [9, 9]})


def test_a_chain_of_close_solutions_is_cut_at_its_widest_gap():
    rounds = {"a": [1.0] * 30, "b": [1.02] * 30, "c": [1.075] * 30, "d": [1.1] * 30}
    assert rank(rounds) == {"a": 1, "b": 1, "c": 3, "d": 3}


@pytest.mark.parametrize(("freedom", "exact"), [(2, 6.965), (3, 4.541), (5, 3.365), (30, 2.457)])
def test_student_quantile(freedom, exact):
    assert student_quantile(0.99, freedom) == pytest.approx(exact, rel=0.01)
