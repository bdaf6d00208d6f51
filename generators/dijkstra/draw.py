"""Draws the graph with the expected route and the printed one, each with its real cost."""

from itertools import pairwise

from judge.drawing import Graph, Picture

MAX_EDGES = 40
MAX_ROUTE = 2 * MAX_EDGES


def read_route(text: str, vertices: int) -> list[int]:
    """The vertices after the distance. Empty if they cannot be drawn."""
    names = {str(vertex) for vertex in range(1, vertices + 1)}
    tokens = text.split()[1:]
    if len(tokens) > MAX_ROUTE or not names.issuperset(tokens):
        return []
    return [int(token) for token in tokens]


def describe(route: list[int], weights: dict[tuple[int, int], int]) -> str:
    for u, v in pairwise(route):
        if (u, v) not in weights:
            return f"no edge between {u} and {v}"
    return f"costs {sum(weights[step] for step in pairwise(route))}"


def draw(input: str, expected: str, output: str) -> list[Picture]:
    *header, body = input.split(maxsplit=2)
    vertices, edge_count = map(int, header)
    if edge_count > MAX_EDGES:
        return []
    numbers = [int(token) for token in body.split()[:-2]]
    edges = list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
    weights = {step: weight for u, v, weight in edges for step in ((u, v), (v, u))}

    routes = {}
    notes = []
    for name, text in (("expected", expected), ("printed", output)):
        if route := read_route(text, vertices):
            routes[f"{name} route ({describe(route, weights)})"] = route
        else:
            notes.append(f"There is no {name} route to draw.")
    labelled = [(u, v, str(weight)) for u, v, weight in edges]
    return [Graph(labelled, directed=False, routes=routes), *notes]
