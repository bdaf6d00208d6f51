"""`parse_format`: from the `format` and `where` texts to a Format."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from judge.format.bounds import contradiction, propagate, require
from judge.format.constructs.graphs.edges import plan_edge_lists
from judge.format.constructs.neighbours.construct import over_neighbours
from judge.format.constructs.queries.line_rules import (
    over_lines,
    reads_earlier_lines,
    where_it_is_known,
)
from judge.format.constructs.registry import spellings
from judge.format.dotted.typed import without_dots
from judge.format.errors import FormatError, Unbounded
from judge.format.expressions import Binary, Call, Const, Each, Expr, Name
from judge.format.json_lines.parsing import check_notation, take_notation, tree_rules
from judge.format.lines.blanks import plan_blanks, rules_on_blanks
from judge.format.lines.extents import set_extents
from judge.format.lines.sentinels import unlike_sentinel
from judge.format.plan import assign_roles, plan_rule
from judge.format.prose import phrases
from judge.format.prose.ranges import check_ranges, take_ranges
from judge.format.spec import Format, Scope, Step
from judge.format.syntax import labels, positions, remarks, subscripts, trees
from judge.format.syntax.answer_bounds import answer_bounds, is_about_answer
from judge.format.syntax.clauses import Claim, claims
from judge.format.syntax.layout import Layout, declared_names
from judge.format.syntax.resolve import OutOfScope, Resolver, called, variable_name
from judge.format.syntax.strings import Strings
from judge.format.syntax.trees import Node, Text, branches, tokens
from judge.format.text import allow_long_integers
from judge.format.variables import Rule, Var
from judge.notices import Notice
from judge.values import replace

MAX_DECIMALS = 18
MAX_WIDTH = 100
Stated = list[tuple[Claim, Node]]  # each claim, with the constraint that it is part of


def parse_format(format: str, where: str) -> Format:
    """Parse a description. Raises FormatError, with the place, if it is wrong or contradictory."""
    allow_long_integers()
    format, where = without_dots(format, where)
    layout_text = Text("format", format)
    layout_tree = trees.parse(layout_text)
    notation, json_line = take_notation(layout_tree, layout_text) or (None, None)
    where_text = Text("where", "\n".join([where, *tree_rules(notation or ())]))
    declared = declared_names(layout_tree)
    where_tree = trees.parse(where_text)
    phrases.rewrite_phrases(where_tree, where_text, declared)
    ranged = take_ranges(where_tree, where_text, declared)
    stated = [(claim, node) for node in branches(where_tree) for claim in claims(node, where_text)]
    on_answer = [pair for pair in stated if is_about_answer(pair[0], declared)]
    stated = [pair for pair in stated if not is_about_answer(pair[0], declared)]
    strings = Strings.of([claim for claim, _ in stated], declared)
    layout = Layout(layout_text, declared, strings, first=0 if notation else None)
    top = layout.fill(Scope(), layout_tree)
    stated = [pair for pair in stated if strings.one_letter(pair[0]) not in layout.one_letter]
    resolver = Resolver(where_text, top, declared, spellings())
    phrases.sum_over_everything(where_tree, top, declared)
    for each in ranged:
        check_ranges(resolver, each)
    stated = [pair for pair in stated if not _set_type(resolver, *pair)]
    if notation and json_line:
        check_notation(notation, top, json_line, layout_text)
    rules = _add_rules(resolver, stated, is_json=notation is not None)
    for var, scope in top.all_vars():
        _finish(var, scope)
    if not notation:
        set_extents(top)
    said = [*remarks.on_spelling(where_tree, where_text), *remarks.on_meaning(rules)]
    assumed = filter(strings.is_unmeasured, sorted(layout.one_letter))
    said += [Notice("one letter", name=name) for name in assumed]
    said += subscripts.remarks(rules)
    bounds = answer_bounds(resolver, on_answer)
    remarked = tuple(dict.fromkeys(said))
    return Format(format, where, top, remarked, answer_bounds=bounds, notation=notation)


def _add_rules(resolver: Resolver, stated: Stated, is_json: bool) -> list[tuple[Scope, Rule]]:
    top = resolver.scope
    rules = list(_implied_rules(top, is_json))
    # Subscripts and constructs are read in the light of the plain bounds, so those come first.
    for turn in sorted({0, 1, *(_turn(resolver, claim) for claim, _ in stated)}):
        ready = [(claim, node) for claim, node in stated if _turn(resolver, claim) == turn]
        placed = [each for pair in ready for each in _place(resolver, *pair)]
        if from_zero := subscripts.counted_from_zero(placed):
            resolver = replace(resolver, from_zero=resolver.from_zero | from_zero)
            placed = [each for pair in ready for each in _place(resolver, *pair)]
        rules += placed if turn else [*placed, *labels.rules_on_labels(top)]
        for _ in range(2):  # a bound that divides needs the signs that the first round finds
            for scope, rule in rules:
                plan_rule(scope, rule)
            propagate(top)
    for scope, rule in rules:
        scope.step_of(max(rule.expr.names(), key=scope.order_of)).rules.append(rule)
    assign_roles(top)
    plan_edge_lists(top)
    propagate(top)
    return rules


def _turn(resolver: Resolver, claim: Claim) -> int:
    """0 for a plain bound, 1 for what needs those, and 2 for a construct that needs all others."""
    calls = (called(part) for side in (claim.left, claim.right) for part in side.find_data("call"))
    # After a variable's name, a bracket is a factor, unless the two are a whole condition.
    names = (c.name for c in calls if claim.op == "holds" or c.name not in resolver.declared)
    spelt = map(resolver.constructs.get, names)
    if any(each and each.is_last for each in spelt):
        return 2
    parts = (part for side in (claim.left, claim.right) for part in side.find_data("name"))
    return int(claim.op == "holds" or any(branches(part) for part in parts))


def _set_type(resolver: Resolver, claim: Claim, node: Node) -> bool:
    """Apply a claim that gives a variable's type. True if nothing is left to check of it."""
    call = called(claim.left)
    if call.name == "width" and call.name not in resolver.declared:
        _set_widths(resolver, claim)
        return True
    if call.name == "named" and call.name not in resolver.declared:
        labels.set_labels(resolver, claim)
        return True
    sets_decimals = call.name == "decimals" and len(call.args) == 1 and claim.op in ("<=", "==")
    if not sets_decimals and claim.op != "in":
        return False
    for scope in resolver.scopes_of(claim):
        inner = replace(resolver, scope=scope)
        try:
            var = inner.whole(call.args[0] if sets_decimals else claim.left)
        except OutOfScope:
            continue
        if var is None and sets_decimals:
            return False
        if var is None or var.name not in scope.vars:
            continue
        if sets_decimals:
            _set_decimals(inner, var, claim)
        else:
            _set_choices(inner, var, claim)
    return sets_decimals


def _set_widths(resolver: Resolver, claim: Claim) -> None:
    width = resolver.constant(claim.right) if claim.op == "==" else None
    if not isinstance(width, int) or not 1 <= width <= MAX_WIDTH:
        hint = f"write it as width(h, m) == 2, with a width of at most {MAX_WIDTH}"
        raise resolver.text.error(claim.left, hint)
    for arg, scope in product(called(claim.left).args, resolver.scopes_of(claim)):
        with suppress(OutOfScope):
            if (var := replace(resolver, scope=scope).whole(arg)) is None:
                raise resolver.text.error(arg, "expected a variable")
            if var.name in scope.vars:
                scope.redeclare(var, width=width)


def _set_decimals(resolver: Resolver, var: Var, claim: Claim) -> None:
    digits = resolver.constant(claim.right)
    if digits not in range(1, MAX_DECIMALS + 1):
        raise resolver.text.error(claim.right, f"give from 1 to {MAX_DECIMALS} decimals")
    if var.role == "length" or var.choices:
        raise resolver.text.error(claim.left, f"{var.name} cannot have decimals")
    resolver.scope.redeclare(var, decimals=int(digits), fixed_decimals=claim.op == "==")


def _is_length(var: Var, scope: Scope) -> bool:
    """The count of a repeated part gets its role only after the types are set."""
    shapes = (block.shape for inner in scope.scopes() for block in inner.blocks())
    return var.role == "length" or any(var.name in n.names() for shape in shapes for n in shape)


def _set_choices(resolver: Resolver, var: Var, claim: Claim) -> None:
    choices = resolver.choices(claim.right)
    if var.choices not in ((), ("",)):
        raise resolver.text.error(claim.left, f"{var.name} has its choices already")
    if var.decimals or any(isinstance(choice, Fraction) for choice in choices):
        raise resolver.text.error(claim.right, "choices are whole numbers or quoted words")
    if isinstance(choices[0], str) and (var.hidden or _is_length(var, resolver.scope)):
        raise resolver.text.error(claim.right, f"{var.name} is a length, so it is a number")
    if var.letters and claim.right.data != "alphabet":
        raise resolver.text.error(claim.right, f"{var.name} is a string, so it takes an alphabet")
    simplest_first = choices if isinstance(choices[0], str) else tuple(sorted(choices, key=abs))
    if " " in choices:
        if not var.letters:
            raise resolver.text.error(claim.left, f"{var.name} is no string, so it holds no blank")
        # Early, so that tiny inputs have blanks, but after two letters, which are easier to see.
        others = [choice for choice in choices if choice != " "]
        simplest_first = (*others[:2], " ", *others[2:])
    resolver.scope.redeclare(var, choices=simplest_first)


def _place(resolver: Resolver, claim: Claim, node: Node) -> list[tuple[Scope, Rule]]:
    """Make a claim a rule of each scope that it is about: queries may share their names."""
    text, placed, understood = resolver.text, [], False
    parts = (part for side in (claim.left, claim.right) for part in side.find_data("name"))
    named = {variable_name(tokens(part)[0], resolver.declared) for part in parts}
    scopes = resolver.scopes_of(claim)
    for scope in scopes:
        if scope.block and scope.block.columns and named.isdisjoint(scope.vars):
            continue  # it is about the columns beside these strings, if anything
        try:
            expr = resolver.for_claim(claim, scope).claim(claim)
        except OutOfScope:
            continue
        understood = True
        for part in (over_neighbours(scope, each) for each in _conjuncts(expr)):
            rule = Rule(part, text.quote(node), text.place(node), part.arrays())
            if len({scope[name].shape for name in rule.arrays}) > 1:
                raise text.error(node, "these arrays differ in length")
            if len({scope.axes_of(name)[-1].first for name in rule.arrays} - {None}) > 1:
                raise text.error(node, "these arrays start at different subscripts")
            if positions.has_stray_position(part, scope):
                raise text.error(node, positions.ELEMENT_NEEDED)
            is_own = not {*scope.keys}.isdisjoint(part.names())
            if reads_earlier_lines(part) or not (is_own or scope.parent in (None, *scopes)):
                placed.append(over_lines(scope, rule))
            elif not part.names() and not _holds_alone(rule):
                raise contradiction([rule])
            elif is_own:
                _check_decimals(scope, rule)
                placed.append((scope, rule))
    if not understood:
        hint = "no one part of the input has all of these; sum(...) takes an array or what repeats"
        if "i" in named - resolver.declared and called(claim.left).name != "sum":
            hint = positions.ELEMENT_NEEDED
        if claim.kinds:
            hint = "a constraint by kind is about one line, and these lines lack some of its values"
        raise text.error(claim.left, hint)
    return [where_it_is_known(*pair) for pair in placed]


def _holds_alone(rule: Rule) -> bool:
    try:
        return bool(rule.expr.value({}))
    except (ArithmeticError, KeyError):
        raise FormatError("this constraint needs a variable", rule.place) from None


def _conjuncts(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Call) and expr.function == "and":
        for arg in expr.args:
            yield from _conjuncts(arg)
    else:
        yield expr


def _check_decimals(scope: Scope, rule: Rule) -> None:
    sides = rule.expr.children() if isinstance(rule.expr, Binary) else ()
    written = any(isinstance(side, Const) and isinstance(side.constant, Fraction) for side in sides)
    for side in sides:
        if written and isinstance(side, Name | Each) and not scope[side.name].decimals:
            hint = f"if {side.name} is no whole number, add decimals({side.name}) <= 3 or the like"
            raise FormatError(hint, rule.place)


def _implied_rules(top: Scope, is_json: bool) -> Iterator[tuple[Scope, Rule]]:
    """No length is negative, no string is empty, and no record looks like its sentinel.

    JSON has quotes, so there a string may be empty, or all blanks.
    """
    if (first := next((var for var, _ in top.all_vars()), None)) is None:
        return
    for scope in top.scopes():
        for step in scope.steps:
            for length in step.shape:
                reason = Rule(length, "a length of 0 or more", first.place)
                require(scope, Const(0), length, False, (reason,))
            if isinstance(step, Step):
                plan_blanks(step)
            if is_json:
                continue
            if isinstance(step, Step) and step.counter and step.vars[0].is_word:
                expr = Binary("<=", Const(1), step.shape[0])
                yield scope, Rule(expr, "a string is not empty", step.vars[0].place)
            if isinstance(step, Step):
                yield from rules_on_blanks(scope, step)
            yield from unlike_sentinel(scope, step)


def _finish(var: Var, scope: Scope) -> None:
    if var.width and (var.is_text or var.decimals or var.hidden or var.least < 0):
        hint = "only a printed whole number of 0 or more has a width"
        raise FormatError(f"{var.name} cannot be padded with zeros: {hint}", var.place)
    if var.labels and (var.choices or var.decimals or var.width):
        raise FormatError(f"{var.name} is named by letters, so it has no other type", var.place)
    if "" in var.choices:
        hint = "if it is a number in some kind of line, give it another name there"
        raise FormatError(f"{var.name} needs an alphabet in every kind of line; {hint}", var.place)
    if var.choices:
        # What is counted is a mark; the background is simpler, so it comes first.
        scope.redeclare(var, choices=tuple(sorted(var.choices, key=var.counts.__contains__)))
        return
    if var.most == math.inf or var.least == -math.inf:
        raise Unbounded(var.name, var.most == math.inf, var.place)
