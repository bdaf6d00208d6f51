"""Rules on single lines that cannot be checked from the line's own values.

One reads `earlier(...)` or a value after the block, or says when a kind may come at all. It is
checked over the whole block.
"""

from judge.format.bounds import require_comparison
from judge.format.constructs.base import Construct
from judge.format.constructs.queries.earlier import Earlier
from judge.format.expressions import KIND, Binary, Data, Expr, Name, Tally, record_place
from judge.format.spec import Block, Scope
from judge.format.validate import broken_rule
from judge.format.variables import LinePlan, Rule
from judge.values import replace


def reads_earlier_lines(expr: Expr) -> bool:
    return any(isinstance(part, Earlier) for part in expr.walk())


def where_it_is_known(scope: Scope, rule: Rule) -> tuple[Scope, Rule]:
    """A rule that reads a value from after its block has to wait for that value."""
    while scope.block and max(map(scope.order_of, rule.expr.names())) > scope.block.order:
        scope, rule = over_lines(scope, rule)
    return scope, rule


def over_lines(body: Scope, rule: Rule) -> tuple[Scope, Rule]:
    """The rule of one kind of line, as a rule of the scope around its block."""
    block, parent = body.block, body.parent
    assert block is not None and parent is not None
    tallies = {
        tally.key: part.terms
        for part in rule.expr.walk()
        if isinstance(part, Earlier) and isinstance(tally := part.args[0], Tally)
    }
    outer = (name for name in rule.expr.names() if name not in body.keys)
    names = tuple(map(Name, dict.fromkeys((block.name, *outer))))
    lifted = LineRule("lines", names, block.bodies.index(body), rule, tuple(tallies.items()))
    return parent, replace(rule, expr=lifted, arrays=())


class LineRule(Construct, frozen=True):
    """Its arguments name the block, then all else that the rule reads from outside it."""

    kind: int
    rule: Rule
    tallies: tuple[tuple[str, tuple[Expr | None, ...]], ...]

    def value(self, data: Data) -> bool:
        name, plan = self.names()[0], LinePlan(tallies=dict(self.tallies))
        view = plan.start(data)
        for number, record in enumerate(data[name], 1):
            view.update(record_place(name, number))
            if record[KIND] == self.kind and broken_rule([self.rule], view | record):
                return False
            plan.count(view, record)
        return True

    def plan(self, scope: Scope, rule: Rule) -> None:
        block, expr = scope.step_of(self.names()[0]), self.rule.expr
        assert isinstance(block, Block)
        if max(map(scope.order_of, self.names())) > block.order:
            return
        body = block.bodies[self.kind]
        block.plan.tallies.update(self.tallies)
        is_guard = set(expr.names()).isdisjoint(body.keys)
        rules = (block.plan.guards if is_guard else block.plan.rules).setdefault(self.kind, [])
        if self.rule not in rules:
            rules.append(self.rule)
        if isinstance(expr, Binary) and not is_guard:
            require_comparison(body, expr, self.rule)
