"""Accepts any cheapest route, and says what is wrong with anything else."""

import re
from itertools import pairwise

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")
TOKEN = re.compile(r"\S+", re.ASCII)


def abridged(token: str) -> str:
    return ascii(token if len(token) <= 24 else token[:21] + "...")


def weights_along(route: list[int], numbers: list[int]) -> dict[tuple[int, int], int]:
    """The weight of each step of the route that is an edge of the input."""
    steps = set(pairwise(route))
    weights = {}
    for u, v, weight in zip(numbers[2:-2:3], numbers[3:-2:3], numbers[4:-2:3], strict=True):
        if (u, v) in steps or (v, u) in steps:
            weights[u, v] = weights[v, u] = weight
    return weights


def check(input: str, output: str, answer: str) -> str | None:
    tokens = TOKEN.findall(output)
    for token in tokens:
        if not INTEGER.fullmatch(token):
            return f"The output holds {abridged(token)}, which is not a distance or a vertex."
    if len(tokens) < 2:
        return "The output must give a distance and then a route."
    printed, *route = map(int, tokens)

    numbers = list(map(int, input.split()))
    source, target = numbers[-2:]
    if route[0] != source:
        return f"The route starts at {route[0]}, not at {source}."
    if route[-1] != target:
        if target in route:
            return f"The output goes on after the route reaches {target}."
        return f"The route ends at {route[-1]}, not at {target}."

    weights = weights_along(route, numbers)
    for u, v in pairwise(route):
        if (u, v) not in weights:
            return f"The route steps from {u} to {v}, but no edge joins them."
    cost = sum(weights[step] for step in pairwise(route))
    best = int(answer.split(maxsplit=1)[0])
    if cost < best:
        raise ValueError(f"the output's route costs {cost}, less than the answer's {best}")
    if cost != printed:
        return f"The distance printed is {printed}, but the route's edges add up to {cost}."
    if cost > best:
        return f"The route costs {cost}, but the cheapest costs {best}."
    return None
