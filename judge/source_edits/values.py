"""Edits of values: constants, literals, names and arguments."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.context import Context
from judge.source_edits.edit import Edit
from judge.source_edits.places import is_read
from judge.source_edits.syntax import Parsed, child, is_field, parent_type

MODULI = (998244353, 1_000_000_007)
_WHOLE_NUMBER = re.compile(r"(-?[0-9][0-9_']{0,30})([uUlLn]*)")
_MISTAKEN_FOR_EACH_OTHER = (
    *("min max", "min max sum len", "any all", "floor ceil round", "int round"),
    *("bisect_left bisect_right bisect", "lower_bound upper_bound", "pop popleft"),
    *(
        "append appendleft",
        "find rfind",
        "upper lower capitalize",
        "sorted reversed",
        "sort reverse",
    ),
    *("front back", "push_back push_front", "pop_back pop_front", "begin rbegin", "first second"),
    *("min_element max_element", "first last", "pollFirst pollLast", "addFirst addLast"),
    *("floor lower", "ceiling higher", "indexOf lastIndexOf", "pop shift", "push unshift"),
    *("MIN_VALUE MAX_VALUE", "INT_MIN INT_MAX", "permutations combinations", "nextInt nextLong"),
    *("print println", "keys values", "startswith endswith", "True False", "true false"),
)


def other_constant(context: Context, node: Node) -> Iterator[Edit]:
    parsed = context.parsed
    if node.type not in syntax.NUMBERS and parent_type(node) != "preproc_def":
        return
    own = parsed.text(node).strip()
    if scientific := re.fullmatch(r"([0-9.]+e)([0-9]{1,2})", own):
        powers = (int(scientific[2]) + 1, 9, 18)
        yield from parsed.changes(node, (f"{scientific[1]}{power}" for power in powers), 3)
    if not (whole := _WHOLE_NUMBER.fullmatch(own)):
        return
    value, suffix = int(re.sub("[_']", "", whole[1])), whole[2]

    def as_constants(*numbers: int, weight: float) -> Iterator[Edit]:
        wide = "L" if parsed.family == "java" else ""
        texts = (f"{n}{suffix or wide * (abs(n) >= 2**31)}" for n in numbers if n != value)
        if node.parent and parsed.text(node.parent) == f"-{own}":
            negated = (t[1:] if t[0] == "-" else t if t[0] == "0" else f"-{t}" for t in texts)
            return parsed.changes(node.parent, negated, weight)
        return parsed.changes(
            node, (_bracketed_if_negative(parsed, node, t) for t in texts), weight
        )

    is_index = value < 3 and parent_type(node) in syntax.SUBSCRIPTS | {"subscript_argument_list"}
    yield from as_constants(value + 1, value - 1, weight=4 if is_index else 7)
    yield from as_constants(0, 1, -1, value + 2, value - 2, 2 * value, weight=2)
    if value >= 5:
        huge = (10**18,) if parsed.is_typed else (10**18, 10**30)
        is_power = parsed.text(node.prev_sibling) in ("**", "<<")
        larger = (18, 30, 60) if is_power else (10 * value, value // 10, 10**9, *huge)
        yield from as_constants(*larger, weight=4 if is_power or value >= 100 else 0.5)
        # A bound that was too small is safest far larger: a little more may pass small inputs only.
        if context.seen.has_large_numbers and (is_power or value >= 10**6):
            yield from as_constants(18 if is_power else 10**18, weight=5)
    elif is_field(node, "right", "value") and parent_type(node) not in syntax.BINARY:
        yield from as_constants(10**9, -(10**9), 10**18, -(10**18), weight=1)
    if value > 10**6:
        yield from as_constants(*MODULI, weight=4)
    if is_read(parsed, node) and re.fullmatch(r"-?[0-9]{1,18}", context.seen.answer):
        yield from as_constants(int(context.seen.answer), weight=0.5)
    yield from as_constants(*context.seen.numbers, weight=1)
    yield from parsed.changes(
        node, (_bracketed_if_negative(parsed, node, t) for t in context.numbers[:12]), 1
    )
    yield from parsed.changes(node, context.names.numbers_at(node), 1.5)


def _bracketed_if_negative(parsed: Parsed, node: Node, text: str) -> str:
    is_after_sign = parsed.text(node.prev_sibling) in ("-", "+")
    return f"({text})" if text.startswith("-") and is_after_sign else text


def other_literal(context: Context, node: Node) -> Iterator[Edit]:
    parsed = context.parsed
    if node.type not in syntax.STRINGS or (own := parsed.text(node))[:1] not in "\"'":
        return
    quote, content = own[0], own[1:-1]
    is_character = parsed.is_typed and quote == "'"
    ending = "\\n" if content.endswith("\\n") and not is_character else ""
    words = [w for w in context.seen.words if len(w) == 1 or not is_character]
    spelt = {word.lower(): word for word in words}
    recased = re.sub(r"\w+", lambda found: spelt.get(found[0].lower(), found[0]), content)
    yield from parsed.changes(node, [quote + recased + quote], 20)
    yield from parsed.changes(node, (quote + word + ending + quote for word in words), 6)
    alike = (each for each in context.strings if each[0] == quote)
    yield from parsed.changes(node, [*alike][:12], 3)
    if not is_character:
        yield from parsed.changes(node, (quote + each + quote for each in ("", " ", "\\n")), 1)
        respaced = (f" {content}", f"{content} ", content.strip())
        yield from parsed.changes(node, (quote + each + quote for each in respaced), 2)
    if len(content) == 1:
        yield from parsed.changes(node, (quote + each + quote for each in context.seen.letters), 3)
    if parsed.family == "c":
        yield from parsed.changes(node, [own.replace("%d", "%lld")], 3)
        if formats := re.findall(r"%[\d.]*(?:I64|l*)[a-z]", content):
            bare = quote + " ".join(formats) + ending + quote
            yield from parsed.changes(node, [bare], 10 if context.seen.never_passes else 1)
            precise = re.sub(r"%[\d.]*(l?f)", r"%.10\1", own)
            yield from parsed.changes(node, [precise, f"{own[:-1]}\\n{quote}"], 3)


def other_name(context: Context, node: Node) -> Iterator[Edit]:
    parsed, names, own = context.parsed, context.names, context.parsed.text(node)
    if names.is_variable(node):
        counters = ("for_statement", "for_in_clause", "comma_expression")
        if not (is_field(node, "left") and parent_type(node) in counters):
            yield from parsed.changes(node, names.like(node), 4)
    elif not node.child_count and node.type.endswith(("identifier", "true", "false")):
        for group in map(str.split, _MISTAKEN_FOR_EACH_OTHER):
            yield from parsed.changes(node, group if own in group else (), 3)
    if names.is_term(node) and is_read(parsed, node) and names.may_be_number(node):
        yield from parsed.changes(node, names.terms_at(node), 1)
        yield from parsed.changes(node, ("0", "1"), 0.5)
        if node.type != "identifier":
            yield from parsed.changes(node, names.numbers_at(node), 1.5)


def other_arguments(context: Context, node: Node) -> Iterator[Edit]:
    parsed = context.parsed
    if node.type not in syntax.CALLS or not (brackets := child(node, "arguments")):
        return
    texts = [parsed.text(each) for each in brackets.named_children]
    called = parsed.field(node, "function", "name")

    def with_arguments(*lists: list[str], weight: float) -> Iterator[Edit]:
        return parsed.changes(brackets, (f"({', '.join(each)})" for each in lists), weight)

    if brackets.type not in syntax.ARGUMENTS or not texts:
        return
    if parent_type(node) != "expression_statement":
        yield from parsed.changes(node, texts[:2], 1)
    if len(texts) in (2, 3):
        yield from with_arguments([texts[1], texts[0], *texts[2:]], weight=0.7)
    if len(texts) in (2, 3) and not parsed.is_typed:
        yield from with_arguments(texts[1:], texts[:-1], weight=1.3)
    if called == "range" and len(texts) == 1:
        yield from with_arguments(["1", *texts], ["1", f"{texts[0]} + 1"], weight=3)
        yield from with_arguments([f"{texts[0]} - 1", "-1", "-1"], weight=0.5)
        longer = ([str(limit)] for limit in context.seen.numbers if limit < 10**4)
        yield from with_arguments(*longer, weight=0.5)
    if called == "print" and parsed.family == "python":
        yield from with_arguments([f"*{texts[0]}", *texts[1:]], weight=5)
        yield from with_arguments(*([*texts, f'{key}=""'] for key in ("sep", "end")), weight=2)
