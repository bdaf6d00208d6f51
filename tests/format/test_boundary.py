from collections import Counter
from random import Random

from judge.format.edits.knobs import knobs
from judge.format.generating.generate import generate
from judge.format.parse import parse_format
from judge.format.text import read, write
from tests.format.cookbook import parsed


def test_a_maze_has_no_number_to_vary():
    format = parsed("14923")
    assert knobs(format, generate(format, Random(0)), Random(0)) is None


def test_scalars_come_first_and_elements_now_and_then():
    format = parsed("One item a line")
    data = read(format, "2 7\n6 13\n4 8\n")
    picked = Counter(knobs(format, data, Random(seed)).var.name for seed in range(100))
    assert set(picked) == {"C", "w", "v"}
    assert picked["C"] > 70


def test_the_ends_respect_the_other_values():
    format = parse_format("X; Y", "1 <= X <= 10^9; Y == 500; X < Y; X != 7")
    knob = knobs(format, read(format, "3\n500\n"), Random(0))
    assert (knob.low, knob.high) == (1, 499)
    assert knob.at(7) is None
    assert write(format, knob.at(8)) == "8\n500\n"
