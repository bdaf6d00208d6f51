"""From a function's parameters to a layout with a `json:` line.

The constraints decide what a list of lists is: a matrix, rows of a few named columns, or lists of
any lengths.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from judge.describe.constraints import Constraint, assumed
from judge.describe.functions.lengths import Level, equal_lengths, levels_in
from judge.describe.functions.signatures import Function
from judge.describe.statement.conditions.fitting import Misfit
from judge.describe.statement.layout.matching import Seen
from judge.format.json_lines.values import Argument, Value
from judge.signature import Signature, Type
from judge.values import replace

CALLS = "calls"  # the name of their number
_MOST_COLUMNS = 6
_GRID = re.compile(r"(?i)grid|mat(rix)?\d?$|board|image|img|maze|maps?$|land|picture")


class Layout(Struct, frozen=True):
    format: str
    constraints: list[Constraint]  # those given, less what the layout says; and the types'
    seen: Seen
    strings: dict[str, str]  # the variable of each string, with the parameter that it is in
    names: dict[str, str]  # what stands for a name of the statement that is no variable
    guesses: list[str]


def layout_of(
    function: Function,
    constraints: Sequence[Constraint],
    columns: dict[str, list[str]],
    tree_order: str = "",
) -> Layout:
    """Raises Misfit.

    `columns` has the names that a statement gives to a parameter's columns. `tree_order` is the
    construct, such as "increasing", that holds of a search tree's values from left to right.
    """
    types, said = function.types, "\n".join(each.text for each in constraints)
    arrays = {name for name, it in types.items() if it.depth or it.base not in ("int", "float")}
    groups, constraints = equal_lengths(constraints, arrays)
    maker = _Maker(function, said, columns, tree_order, {*types, CALLS, "i", "j"})
    for levels, others in groups:
        maker.share(levels, others)
    signature = function.signature
    lines, values = maker.parameters(signature, [*maker.shared])
    notation = [
        Argument(p.name, value) for p, value in zip(signature.parameters, values, strict=True)
    ]
    if signature.methods:
        kinds = [maker.method(each) for each in signature.methods]
        lines += [CALLS, f"[{CALLS}] {' | '.join(kinds)}"]
        labelled = tuple(replace(each.value, label=each.name) for each in notation)
        notation = [Argument(signature.name, Value("calls", labelled))]
    if not notation:
        raise Misfit("the function takes no argument")
    format = "; ".join(lines) + f"\njson: {', '.join(map(str, notation))}"
    implied = [*constraints, *maker.implied]
    return Layout(format, implied, dict(maker.seen), maker.strings, maker.names, maker.guesses)


@dataclass
class _Maker:
    function: Function
    said: str  # all the constraints
    columns: dict[str, list[str]]
    tree_order: str
    taken: set[str]
    lengths: dict[Level, str] = field(default_factory=dict)
    shared: dict[str, None] = field(default_factory=dict)  # the names in those, in order
    declared: set[str] = field(default_factory=set)  # at the top of the layout
    implied: list[Constraint] = field(default_factory=list)
    seen: Seen = field(default_factory=lambda: defaultdict(list))
    strings: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    guesses: list[str] = field(default_factory=list)

    def share(self, levels: set[Level], others: list[str]) -> None:
        """Settle the one length that these levels have."""
        types = self.function.types
        ranked = sorted(others, key=lambda it: (not it.isdecimal(), it not in types, len(it)))
        if not ranked and len({depth for _, depth in levels} - {0}) and len(levels) > 1:
            # Each row may have its own length, so this stays a constraint.
            sides = (f"len({name}{'[i]' * depth})" for name, depth in sorted(levels))
            if not any(depth == 0 for _, depth in levels):
                self.implied.append(Constraint(" == ".join(sides)))
                return
        length, *rest = ranked or [self._new(f"len_{min(levels)[0]}")]
        self.lengths |= dict.fromkeys(levels, length)
        self.shared |= dict.fromkeys(re.findall(r"[A-Za-z_]\w*", length))
        self.taken |= {*self.shared}
        for other in rest:
            if other.isidentifier() and other not in types and other not in self.shared:
                self.names[other] = f"({length})" if " " in length else length
            else:
                self.implied.append(Constraint(f"{other} == {length}"))

    def parameters(self, signature: Signature, first: list[str]) -> tuple[list[str], list[Value]]:
        """Numbers that bound the elements of an array come before it, as a vertex count does."""
        own = {each.name: each.type for each in signature.parameters}
        on_elements = "\n".join(re.findall(r".*(?:\](?![\[.])|_\{?[ij]\b).*", self.said))
        numbers = [name for name, it in own.items() if it == Type("int")]
        early = [*first, *(it for it in numbers if re.search(rf"[<≤]=? *{it}\b", on_elements))]
        made = {name: self._parameter(name, name, it) for name, it in own.items()}
        lines = [*dict.fromkeys([*early, *(it for some, _ in made.values() for it in some)])]
        self.declared |= {*lines, *own}
        return lines, [value for _, value in made.values()]

    def method(self, method: Signature) -> str:
        parts = [f'"{method.name}"']
        for parameter in method.parameters:
            name = variable = parameter.name
            if name in self.declared:  # by the constructor
                variable = self._new(f"{name}_of_{method.name}")
                self.names[name] = f"{self.names.get(name, name)}, {variable}"
            lines, value = self._parameter(name, variable, parameter.type, is_passed=True)
            if value.form:
                raise Misfit(f"{method.name} takes {name}, whose type has no form in a call here")
            parts += lines
        is_one_line = all(part.isidentifier() for part in parts[1:])
        return " ".join(parts) if is_one_line else f"{{ {'; '.join(parts)} }}"

    def _parameter(
        self, name: str, variable: str, type: Type, is_passed: bool = False
    ) -> tuple[list[str], Value]:
        """Its lines of the layout, and how they are written."""
        shown = self.function.shown.get(name, [])
        if type.base in ("unknown", "void") or (type.base == "tree" and type.depth):
            raise Misfit(
                f"the type of {name} is not known"
                if type.base != "tree"
                else f"{name} is a list of trees"
            )
        if type.base == "tree":
            return self._tree(name, shown)
        if type.base == "linked list":
            type = Type("int", type.depth + 1)
        by_level = [shown]
        for _ in range(type.depth):
            by_level.append([inner for each in by_level[-1] for inner in each])
        base, items = type.base, by_level[-1]
        if base == "string" and self._is_one_letter(name, type.depth, items):
            base = "char"
        width = 0 if is_passed else self._width(name, type, by_level)
        levels = range(type.depth - bool(width))
        lengths = [self._length((name, k), by_level[k], type) for k in levels]
        if width:
            names = self._column_names(name, width)
            for k, column in enumerate(names):
                self._note(name, column, base, [row[k] for row in by_level[-2] if row[k:]], True)
            value = Value("rows", tuple(Value(it) for it in names))
            return _nested(lengths, "; ".join(names) if not lengths else " ".join(names)), value
        if base == "string":
            by_level.append(items)
            if (name, type.depth) in self.lengths or self._is_grid(name, type, items):
                lengths.append(self._length((name, type.depth), items, type, is_even=True))
        is_array = bool(lengths) and (base != "string" or len(lengths) > type.depth)
        is_matrix = is_array and len(lengths) == 2 and not lengths[1].is_own
        if len(lengths) > is_array and not is_matrix:
            variable = self._new(_singular(variable))
        self._note(name, variable, base, items, not is_array)
        form = "bools" if base == "bool" else "chars" if base == "char" and is_array else ""
        value = Value(form, (Value(variable),)) if form else Value(variable)
        if is_matrix:
            return [
                *_declarations(lengths),
                f"{variable}[{lengths[0].text}][{lengths[1].text}]",
            ], value
        if is_array:
            last = lengths.pop()
            inner = [*_declarations([last]), f"{variable}[{last.text}]"]
            if not lengths:
                return inner, value
            return _nested(
                lengths, f"{{ {'; '.join(inner)} }}" if last.is_own else inner[-1], last
            ), value
        return _nested(lengths, variable), value

    def _tree(self, name: str, shown: list[Any]) -> tuple[list[str], Value]:
        nodes = [[each for each in listed if each is not None] for listed in shown]
        length = self._length((name, 0), nodes, Type("int", 1))
        held, slot = self._new("val"), self._new("slot")
        self._note(name, held, "int", [each for some in nodes for each in some], False)
        self.implied += [Constraint(f"{self.tree_order}({held})")] if self.tree_order else []
        form = "search_tree" if self.tree_order else "tree"
        return _nested([length], f"{held} {slot}"), Value(form, (Value(held), Value(slot)))

    def _length(
        self, level: Level, shown: list[Any], type: Type, is_even: bool = False
    ) -> "_Length":
        name, depth = level
        text, is_new = self.lengths.get(level, ""), level not in self.lengths
        is_own = is_new and depth > 0 and not (is_even or self._is_matrix(level, shown, type))
        text = text or self._new(
            f"len_{name}" if depth == 0 else f"width_{name}" if depth == 1 else f"depth_{name}"
        )
        self.seen[text] += [str(len(each)) for each in shown]
        return _Length(text, is_new, is_own)

    def _is_matrix(self, level: Level, rows: list[Any], type: Type) -> bool:
        name, examples = level[0], self.function.shown.get(level[0], [])
        if type.depth != 2 or any(len({*map(len, each)}) > 1 for each in examples):
            return False
        if _GRID.search(name) or f"{name}[0]" in self.said:
            return True
        if examples:
            self.guesses.append(f"whether the lists in {name} may differ in length")
        return bool(examples)

    def _is_grid(self, name: str, type: Type, rows: list[str]) -> bool:
        examples = self.function.shown.get(name, [])
        is_even = all(len({*map(len, each)}) == 1 for each in examples if type.depth == 1)
        return type.depth == 1 and bool(_GRID.search(name)) and is_even

    def _is_one_letter(self, name: str, depth: int, items: list[str]) -> bool:
        is_measured = (name, depth) in levels_in(self.said)
        return len(items) > 1 and {*map(len, items)} == {1} and not is_measured

    def _width(self, name: str, type: Type, by_level: list[list[Any]]) -> int:
        """The number of columns, if its innermost lists are rows; else 0."""
        if not type.depth or type.base == "bool":
            return 0
        level, rows = (name, type.depth - 1), by_level[-2]
        subscripts = re.findall(rf"\b{name}(?:\[\w\]){{{type.depth - 1}}}\[(\d)\]", self.said)
        stated, widths = self.lengths.get(level, ""), {*map(len, rows)}
        if name in self.columns and widths <= {len(self.columns[name])}:
            return len(self.columns[name])
        is_grid = _GRID.search(name) or self.lengths.get((name, 0)) == stated
        if stated.isdecimal() and int(stated) <= _MOST_COLUMNS:
            return int(stated) if (subscripts if type.depth == 1 else not is_grid) else 0
        if type.depth == 1 or stated or level in levels_in(self.said) or _GRID.search(name):
            return 0
        if len(widths) == 1 and 0 < min(widths) <= _MOST_COLUMNS:
            return min(widths)
        return max((int(each) + 1 for each in subscripts if not rows), default=0)

    def _column_names(self, name: str, width: int) -> list[str]:
        given = self.columns.get(name, [])
        if len(given) != width:
            return [self._new(f"{_singular(name)}{k}") for k in range(width)]
        names = [self._new(each) for each in _without_subscripts(given)]
        for old, new in zip(given, names, strict=True):
            self.names[old] = f"{self.names[old]}, {new}" if old in self.names else new
        return names

    def _note(self, name: str, variable: str, base: str, items: list[Any], is_word: bool) -> None:
        """Record what the examples show of a variable, and what its type implies."""
        self.seen[variable] += map(str, items)
        if base in ("string", "char"):
            self.strings[variable] = name
        if base == "char" and is_word:
            self.implied.append(Constraint(f"len({variable}) == 1"))
        if base == "bool":
            self.implied.append(Constraint(f"{variable} in {{0, 1}}"))
        if base == "float":
            digits = (len(f"{each:.9f}".rstrip("0").partition(".")[2]) for each in items)
            self.implied.append(assumed(f"decimals({variable}) <= {max([2, *digits])}"))

    def _new(self, wanted: str) -> str:
        numbered = (f"{wanted}{k}" for k in range(2, len(self.taken) + 3))
        name = next(each for each in (wanted, *numbered) if each not in self.taken)
        self.taken.add(name)
        return name


class _Length(Struct, frozen=True):
    text: str
    is_new: bool  # nothing else declares it
    is_own: bool  # each list at its level has its own


def _declarations(lengths: Sequence[_Length]) -> list[str]:
    return [each.text for each in lengths if each.is_new]


def _nested(lengths: Sequence[_Length], inner: str, *more: _Length) -> list[str]:
    """`inner` repeated by each length, the last one innermost."""
    for length in reversed(lengths):
        inner = f"[{length.text}] {inner}"
        inner = f"{{ {length.text}; {inner} }}" if length.is_own else inner
    return [*_declarations([each for each in (*lengths, *more) if not each.is_own]), inner]


def _without_subscripts(names: list[str]) -> list[str]:
    """u_i and v_i are u and v, as are the ui and vi that a browser copies."""
    is_copied = all(re.fullmatch(r"\w+[ij]", each) for each in names)
    return [re.sub(r"_?[ij]$" if is_copied else r"_[ijk]$", "", each) for each in names]


def _singular(name: str) -> str:
    single = re.sub(r"ies$", "y", name) if name.endswith("ies") else re.sub(r"s(?=\d?$)", "", name)
    return single if len(single) > 1 and single != name else f"{name}_item"
