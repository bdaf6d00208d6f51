"""A statement's terms, such as `(N(N-1))/(2)` or `A_{i+1}`, in the language of constraints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from judge.describe.statement.conditions.values import Values
from judge.describe.statement.text.formulas import NUMBER, SCRIPT
from judge.format.dotted.lengths import total

_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<function>(?:min|max|gcd|abs|len|sum) ?[({{])|(?P<mod>mod\b)"
    r"|(?P<times>(?<=\d)x(?=\d))|[`'\"]+(?P<quote>[^`'\"]+)[`'\"]+"
    rf"|(?P<name>[A-Za-z]+\d*'?)(?P<scripts>(?:_{SCRIPT}|\[[^\[\]]*\])*)"
    r"|\^(?P<power>\{(?:[^{}]|\{[^{}]*\})*\})|\S"
)
_SIGNS = {"×": "*", "⁄": "/", "{": "(", "}": ")", ",": ", "} | {s: s for s in "+-*/%()"}
_SUMS = [
    # A_1 + A_2 + … + A_N, and the same between bars
    (re.compile(rf"(\|?[A-Za-z]+)_{SCRIPT}(\|?)(?: ?\+ ?(?:…|\1_{SCRIPT}\3))+"), r"sum(\1\3)"),
    (re.compile(rf"Σ(?:[_^]{SCRIPT})* ?(.+)"), r"sum(\2)"),
]


class Untranslatable(Exception):
    pass


def whole_arrays(formulas: Sequence[str], has_dots: bool) -> list[str]:
    """`A_1, …, A_N` is A, and so is `A_1, A_2, A_3`."""
    stems = [re.sub(rf"(?<=[A-Za-z])_{SCRIPT}", "", each) for each in formulas]
    return [
        stem if has_dots or stems.count(stem) >= 3 else formula
        for formula, stem in zip(formulas, stems, strict=True)
    ]


def _whole_number(found: re.Match[str]) -> str:
    """2.5×10^5 is no fraction."""
    return str(int(Fraction(found[1]) * 10 ** int(found[2])))


@dataclass
class Translator:
    """For the terms of one relation. It remembers under which free subscripts it met each name."""

    values: Values
    subscripts: dict[str, set[tuple[str, ...]]] = field(default_factory=dict)
    has_neighbours: bool = False

    def term(self, formula: str) -> str:
        """Raises Untranslatable."""
        for pattern, replacement in _SUMS:
            if "…" in formula or "Σ" in formula:
                formula = pattern.sub(replacement, formula)
        written, after_operand, in_bars = "", False, False
        for token in _TOKEN.finditer(formula):
            closes = token[0] in ")}" or (token[0] == "|" and in_bars)
            in_bars ^= token[0] == "|"
            text = self._token(token)
            is_operand = bool(token["number"] or token["name"] or token["quote"])
            if after_operand and not closes and (is_operand or text[-1] in "(|"):
                written += "*"
            written += text
            after_operand = is_operand or closes or bool(token["power"])
        written = re.sub(r"\b(\d{1,3}\.\d{1,3})\*10\^([3-9]|1\d)\b", _whole_number, written)
        written = written.replace("i+1-1", "i")
        return re.sub(r"(?<![\w⟧])\(([\w⟦⟧]+)\)", r"\1", written)

    def is_free(self, script: str) -> bool:
        """Whether a subscript stands for every position, as i does."""
        return script in ("i", "j") or (
            len(script) == 1 and script.isalpha() and script not in self.values.names()
        )

    def _token(self, token: re.Match[str]) -> str:
        if token["number"]:
            return re.sub("[, ]", "", token[0])
        if token["function"]:
            return token[0][:3] + "("
        if token["quote"]:
            return f'"{token["quote"]}"'
        if token["name"]:
            inside = re.findall(rf"_{SCRIPT}|\[([^\[\]]*)\]", token["scripts"])
            scripts = [s for a, b in inside for s in re.split(r",(?![^{]*\})", a or b)]
            return self._variable(token["name"].replace("'", "p"), [s.strip() for s in scripts])
        if token["power"]:
            exponent = self.term(token["power"][1:-1])
            return f"^{exponent}" if exponent.isalnum() else f"^({exponent})"
        if token["mod"] or token["times"]:
            return " % " if token["mod"] else "*"
        if token[0] != "|" and token[0] not in _SIGNS:
            raise Untranslatable
        return _SIGNS.get(token[0], "|")

    def _variable(self, name: str, scripts: list[str]) -> str:
        values = self.values
        if len(scripts) == 1 and re.fullmatch("[ijk]{2}", scripts[0]):
            scripts = list(scripts[0])
        fixed = "".join(re.sub(r"\W|_", "", s) for s in scripts if s not in ("i", "j"))
        if fixed and name + fixed in values.by_name:
            return name + fixed
        if not scripts and name in self._positions() and name not in values.by_name:
            return total("i", self._positions()[name], less="1")
        if spelling := values.named(name):
            return self._element(spelling, scripts)
        flattened = re.fullmatch(r"([A-Za-z]+?)([ijk]|ij|\d+|(?<=[a-z])[A-Z])", name)
        if flattened and not scripts and values.named(flattened[1]):
            return self._variable(flattened[1], [flattened[2]])
        if 1 < len(name) <= 3 and all(map(values.named, name)):  # HW
            return "*".join(
                [*(self._variable(c, []) for c in name[:-1]), self._variable(name[-1], scripts)]
            )
        if name == "i" and not scripts:
            return name
        raise Untranslatable

    def _positions(self) -> dict[str, str]:
        """Each free subscript that is a position in an array, with the number it starts at."""
        return {
            scripts[-1]: member.first
            for spelling, met in self.subscripts.items()
            for scripts in met
            for member in self.values.members(spelling)
        }

    def _element(self, spelling: str, scripts: list[str]) -> str:
        if all(map(self.is_free, scripts)):
            if scripts:
                self.subscripts.setdefault(spelling, set()).add(tuple(scripts))
            return spelling
        neighbour = re.fullmatch(r"([a-z])([-+]1)", scripts[-1])
        if neighbour and all(map(self.is_free, [*scripts[:-1], neighbour[1]])):
            self.has_neighbours = True
            return f"{spelling}[i{neighbour[2]}]"
        members = self.values.members(spelling)
        if any(map(self.is_free, scripts)) or not members:
            raise Untranslatable
        positions = (total(self.term(s), "1", less=members[0].first) for s in scripts)
        return spelling + "".join(f"[{position}]" for position in positions)
