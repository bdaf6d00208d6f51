"""Filling a very long block with repeats of its own records, which is far quicker."""

import math
from typing import Any, NamedTuple

from judge.format.cases import counts_tests
from judge.format.expressions import RECORD_NUMBER, Counter, Data
from judge.format.spec import Block

# So many are made anew. Test cases are solved one by one, so their variety adds little. Queries
# build on each other, so only a block far longer than the usual repeats any.
_NEW_TESTS, _NEW_RECORDS = 3000, 200_000
LAST_NEW = 200  # records at the end, which take up what the repeats left of a shared limit


class Made(NamedTuple):
    """A record, with what it took of the input's room and of each limit that its block shares."""

    record: Data
    values: int
    bytes: int
    terms: list[Any]


def new_records(block: Block) -> float:
    """After so many, a record may repeat an earlier one. inf where a record's place matters."""
    if block.plan.is_ordered or block.unique_terms or block.columns or block.ending:
        return math.inf
    steps = [step for body in block.bodies for scope in body.scopes() for step in scope.steps]
    parts = [expr for step in steps for expr in (*step.shape, *(r.expr for r in step.rules))]
    parts += [term for budget in block.budgets for term in budget.terms if term]
    nodes = (node for part in parts for node in part.walk())
    if any(isinstance(node, Counter) and node.key.startswith(RECORD_NUMBER) for node in nodes):
        return math.inf
    return _NEW_TESTS if counts_tests(block) else _NEW_RECORDS
