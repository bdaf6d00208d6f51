"""Reading from the rules how to build an input, instead of drawing one and hoping."""

from functools import partial, reduce
from itertools import islice, product

from judge.format.bounds import element_count, require, surely_present
from judge.format.expressions import (
    Binary,
    Call,
    Const,
    Counter,
    Each,
    Expr,
    Item,
    Member,
    Name,
    Over,
    combine,
    shifted,
)
from judge.format.functions import GRAPH_FUNCTIONS, ORDERINGS
from judge.format.spec import Block, Bounds, Graph, Rule, Scope, Step, Var
from judge.format.syntax.calls import vertex_range


def plan_rule(scope: Scope, rule: Rule) -> None:
    expr = rule.expr
    if isinstance(expr, Binary):
        _plan_comparison(scope, expr, rule)
    elif isinstance(expr, Member) and isinstance(expr.subject, Name | Each):
        if not isinstance(expr.choices[0], str):
            require(scope, Const(min(expr.choices)), expr.subject, False, (rule,))
            require(scope, expr.subject, Const(max(expr.choices)), False, (rule,))
    elif isinstance(expr, Over):
        block = scope.step_of(expr.name)
        if isinstance(block, Block) and expr.terms not in block.distinct:
            block.distinct.append(expr.terms)
    elif isinstance(expr, Call) and expr.args and isinstance(expr.args[0], Name):
        _plan_structure(scope, scope[expr.args[0].name], expr, rule)


def _plan_comparison(scope: Scope, expr: Binary, rule: Rule) -> None:
    left, right = expr.left, expr.right
    if expr.op == "==":
        for item, value in ((left, right), (right, left)):
            if isinstance(item, Item):
                _plan_pin(scope, item, value)
    if expr.op == "!=" or not all(_is_number(side, scope) for side in (left, right)):
        return
    require(scope, left, right, expr.op == "<", (rule,))
    if expr.op == "==":
        require(scope, right, left, False, (rule,))


def _is_number(expr: Expr, scope: Scope) -> bool:
    if isinstance(expr, Name | Each | Item):
        return not any(isinstance(choice, str) for choice in scope[expr.name].choices)
    if isinstance(expr, Const):
        return not isinstance(expr.constant, str)
    return not (isinstance(expr, Call) and expr.function in ("word", "tuple"))


def _plan_pin(scope: Scope, item: Item, value: Expr) -> None:
    var = scope[item.name]
    others = [name for part in (*item.subscripts, value) for name in part.names()]
    # `grid[a][b] == grid[c][d]` may read the array itself; it is applied after the constants.
    ready = all(scope.order_of(name) <= var.order for name in others)
    if ready and not item.arrays() + value.arrays() and (item, value) not in var.pins:
        var.pins.append((item, value))
        var.pins.sort(key=lambda pin: isinstance(pin[1], Item))


def _plan_structure(scope: Scope, var: Var, call: Call, rule: Rule) -> None:
    direction, strict = ORDERINGS.get(call.function, (0, False))
    var.direction = direction or var.direction
    if strict or (call.function == "distinct" and len(call.args) == 1):
        var.distinct = True
        _leave_room(scope, [var], rule)
    elif call.function == "distinct":
        _leave_room(scope, [scope[name] for name in call.names()], rule)
    elif call.function == "symmetric":
        var.symmetric = True
    elif call.function == "diagonal":
        var.diagonal = call.args[1]
    elif call.function in GRAPH_FUNCTIONS:
        _plan_graph(scope, call, rule)
    elif call.function == "reachable":
        _plan_route(scope, call)


def _leave_room(scope: Scope, columns: list[Var], rule: Rule) -> None:
    """There can be no more distinct rows than the ranges hold."""
    for rooms in islice(product(*map(_rooms, columns)), 16):
        room = reduce(partial(combine, "*"), (room for room, _ in rooms))
        reasons = tuple(reason for _, rules in rooms for reason in rules)
        require(scope, element_count(columns[0]), room, False, (*reasons, rule))


def _rooms(var: Var) -> list[tuple[Expr, tuple[Rule, ...]]]:
    """Limits on how many values it has, each with its reasons."""
    if var.choices:
        return [(Const(len(var.choices)), ())]
    return [
        (combine("+", combine("-", high.expr, low.expr), Const(1)), low.rules + high.rules)
        for low in var.bounds.lows
        for high in var.bounds.highs
        if not var.decimals and not Bounds([low], [high]).vary_by_element()
    ]


def _graph(scope: Scope, tail: Var, head: Var) -> Graph | None:
    step, vertices = scope.step_of(tail.name), vertex_range(tail, head)
    if not isinstance(step, Step) or vertices is None:
        return None
    step.graph = step.graph or Graph(tail, head, *vertices)
    return step.graph if {step.graph.tail, step.graph.head} == {tail, head} else None


def _plan_graph(scope: Scope, call: Call, rule: Rule) -> None:
    tail, head = (scope[name] for name in call.names()[:2])
    if (graph := _graph(scope, tail, head)) is None:
        return
    edges, spanning = tail.shape[0], combine("-", graph.last, graph.first)
    if call.function in ("connected", "tree"):
        graph.connected = True
        require(scope, spanning, edges, False, (rule,))
    if call.function == "tree":
        require(scope, edges, spanning, False, (rule,))
    if call.function in ("simple", "tree"):
        graph.loops = graph.repeats = graph.reversals = False
    if call.function == "dag":
        graph.acyclic, graph.loops, graph.reversals = True, False, False


def _plan_route(scope: Scope, call: Call) -> None:
    tail, head = (scope[name] for name in call.names()[:2])
    start, goal = call.args[2:]
    graph = _graph(scope, tail, head)
    last = scope.find(max(call.names(), key=scope.order_of))
    if last is not None and goal == Name(last.name) and last.name not in start.names():
        last.reachable = (tail.name, head.name, start)
        if isinstance(start, Name) and scope[start.name].order > head.order:
            scope[start.name].departs = tail.name
    elif last is not None and start == Name(last.name) and last.name not in goal.names():
        last.reachable = (head.name, tail.name, goal)
    elif graph is not None and last in (tail, head) and not start.arrays() + goal.arrays():
        graph.route = (start, goal)


def plan_tables(top: Scope) -> None:
    """Find edge lists, declared or not, and see what the other rules ask of their edges."""
    for scope in top.scopes():
        for step in (step for step in scope.steps if isinstance(step, Step)):
            ends = [var for var in step.vars if var.role == "index"][:2]
            exprs = {rule.expr: rule for rule in step.rules}
            # Two indexes with `l <= r` are an interval, unless they look like edges otherwise.
            alike = len(ends) == 2 and ends[0].into == ends[1].into
            plain = not any(var.distinct or var.direction for var in ends)
            if alike and plain and (_unrepeated(exprs, *ends) or not _ordering(exprs, *ends)):
                _graph(scope, *ends)
            if step.graph is not None:
                _constrain_edges(scope, step.graph, exprs)


def _unrepeated(exprs: dict[Expr, Rule], tail: Var, head: Var) -> bool:
    ends = (Name(tail.name), Name(head.name))
    return Call("distinct", ends) in exprs or Call("distinct", ends[::-1]) in exprs


def _ordering(exprs: dict[Expr, Rule], tail: Var, head: Var) -> int:
    u, v = Each(tail.name), Each(head.name)
    if any(Binary(op, u, v) in exprs for op in ("<", "<=")):
        return 1
    return -1 if any(Binary(op, v, u) in exprs for op in ("<", "<=")) else 0


def _constrain_edges(scope: Scope, graph: Graph, exprs: dict[Expr, Rule]) -> None:
    reasons = [rule for expr, rule in exprs.items() if isinstance(expr, Call)]
    graph.ordered = _ordering(exprs, graph.tail, graph.head)
    graph.reversals &= not graph.ordered
    for u, v in ((graph.tail.name, graph.head.name), (graph.head.name, graph.tail.name)):
        graph.loops &= not any(Binary(op, Each(u), Each(v)) in exprs for op in ("!=", "<"))
    graph.repeats &= not _unrepeated(exprs, graph.tail, graph.head)
    spanning = combine("-", graph.last, graph.first)
    vertices = combine("+", spanning, Const(1))
    if not graph.repeats:
        pairs = combine("/", combine("*", vertices, spanning), Const(1 if graph.reversals else 2))
        most = combine("+", pairs, vertices if graph.loops else Const(0))
        require(scope, graph.tail.shape[0], most, False, tuple(reasons))
    if not graph.loops and surely_present(graph.tail, scope):
        require(scope, Const(1), spanning, False, tuple(reasons or exprs.values()))


def assign_roles(top: Scope) -> None:
    for scope in top.scopes():
        for block in scope.blocks():
            for name in block.count.names():
                if (var := scope.find(name)) is not None and not var.shape:
                    var.role = "length"
    # A scalar is an index only into what is a dimension for some other reason, so arrays go first.
    pairs = [(var, scope) for scope in top.scopes() for var in scope.vars.values()]
    for var, scope in sorted(pairs, key=lambda pair: not (pair[0].shape or pair[1].block)):
        if var.role == "value" and not var.choices and not var.decimals and var.least >= 0:
            _point_into_dimension(var, scope)
    for var, scope in pairs:
        if var.role == "length":
            _measure(var, scope)
            for name in (name for low in var.bounds.lows for name in low.expr.names()):
                if (cause := scope.find(name)) and not cause.shape and cause.role != "index":
                    cause.forces_length = True
        if var.role == "index" and var.distinct:
            var.permutation = var.shape == (Name(var.into),)


def _point_into_dimension(var: Var, scope: Scope) -> None:
    for high in var.bounds.highs:
        limit, offset = shifted(high.expr)
        if isinstance(limit, Counter):  # `P_i <= i` points at an earlier position
            limit = shifted(limit.last)[0]
        if not isinstance(limit, Name) or offset > 0:
            continue
        target = scope[limit.name]
        repeats = bool(var.shape) or limit.name not in scope.vars
        if target.role == "value" and repeats and not target.choices and not target.decimals:
            target.role = "range"
        if target.role in ("length", "range"):
            var.role, var.into = "index", target.name
            return


def _measure(dimension: Var, home: Scope) -> None:
    """Find the part of the input that grows fastest with a dimension."""
    uses = []
    for scope in home.scopes():
        around, inner = [], scope
        while inner is not home and inner.block and inner.parent:
            around.append(inner.block.count)
            inner = inner.parent
        for step in (step for step in scope.steps if isinstance(step, Step)):
            width = 1 if step.shape else len(scope.steps)
            names: list[str] = []
            for length in (*around, *step.shape):
                factor, mentioned = _largest_term(length, dimension.name)
                width, names = width * factor, names + mentioned
            powers = (p for length in (*around, *step.shape) for p in length.walk())
            exponents = (p.right for p in powers if isinstance(p, Binary) and p.op == "**")
            dimension.exponent |= any(dimension.name in part.names() for part in exponents)
            if dimension.name in names:
                uses.append((len(names), width * len(step.vars), names))
    if uses:
        _, dimension.width, names = max(uses)
        dimension.power = names.count(dimension.name)
        others = (name for name in names if name != dimension.name)
        scalars = {
            v.name
            for s in (*home.scopes(), *home.outwards())
            for v in s.vars.values()
            if not v.shape
        }
        dimension.partners = tuple(name for name in others if name in scalars)


def _largest_term(expr: Expr, name: str) -> tuple[int, list[str]]:
    if isinstance(expr, Const):
        return max(1, int(expr.constant)), []
    if isinstance(expr, Binary) and expr.op != "**":
        left, right = _largest_term(expr.left, name), _largest_term(expr.right, name)
        if expr.op == "*":
            return left[0] * right[0], left[1] + right[1]
        return max(left, right, key=lambda term: (term[1].count(name), len(term[1])))
    if isinstance(expr, Binary) and expr.right in (Const(2), Const(3)):
        return 1, expr.left.names() * expr.right.value({})
    return 1, expr.names()
