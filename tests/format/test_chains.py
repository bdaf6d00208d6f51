from random import Random

from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.text import write


def test_counts_that_are_chained_to_a_constant_are_all_built():
    where = '40 <= N <= 50; G in "SE.#"; count(G, "S") == count(G, "E") == 1'
    format = parse_format("N; G[N][N]", where)
    for seed in range(5):
        text = write(format, generate(format, Random(seed), Style(2500)))
        assert (text.count("S"), text.count("E")) == (1, 1)
