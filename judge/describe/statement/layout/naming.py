"""Giving the values of a layout that prose did not yield the names that the statement uses.

A statement names the values in the order in which they are read, whatever its language.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from msgspec import Struct

from judge.describe.names import free_name, names_in, renamed_outline
from judge.describe.statement.layout.candidate import About, Candidate
from judge.describe.statement.layout.matching import Seen
from judge.describe.statement.layout.names import stem
from judge.describe.statement.text.formulas import Relation, Sentence, kind_of, relation
from judge.describe.statement.text.maths import SCRIPT
from judge.format.dotted.outline import Field, Outline, Repeat, counts, edited, fields, lines
from judge.values import replace

_MOST_NAMES, _MOST_OF_STORY = 40, 100
_SIZES = frozenset("nmqthwNMQTHW")  # what people call a count
_VARIABLE = re.compile(rf"([A-Za-z]+\d?'?)((?:_{SCRIPT})*)")
_NUMBER = re.compile(r"(-?)(?:(\d{1,9}) ?[×*] ?)?(\d{1,19})(?:\^[{(]?(\d{1,2})[})]?)?")


class Wanted(Struct, frozen=True):
    """A value that the statement speaks of."""

    name: str
    about: About
    is_many: bool = False  # it has a subscript such as i
    is_size: bool = False  # a subscript runs up to it
    family: str = ""
    least: int | None = None
    most: int | None = None
    is_placed: bool = True  # the Input section has it, so its place in the order means something
    is_input: bool = True  # it is not only the story that has it
    is_made_up: bool = False
    is_typed: bool = False  # in --where, where an array needs no subscript

    @property
    def is_bounded(self) -> bool:
        return self.least is not None or self.most is not None


def wanted_values(
    on_input: Sequence[Sentence],
    listed: Sequence[Sentence],
    story: Sequence[Sentence],
    prose: Candidate | None,
) -> list[Wanted]:
    """In order. `prose` is a reading that was ruled out, which still says what each value is."""
    everything = [*on_input, *listed, *story[:_MOST_OF_STORY]]
    formulas = [f for each in everything for c, f in each.formulas.items() if kind_of(c) != "quote"]
    scripts = {*re.findall(r"[A-Za-z]\w*", " ".join(re.findall(f"_{SCRIPT}", " ".join(formulas))))}
    ranges = _ranges(formulas)
    told = prose.about if prose else {}
    written = {name for name, _ in _variables(" ".join(formulas), scripts)}
    many = {name for name, is_many in _variables(" ".join(formulas), scripts) if is_many}
    many -= {term for each in filter(None, map(relation, formulas)) for term in _middle(each)}
    found: dict[str, Wanted] = {}
    for number, each in enumerate(everything):
        is_placed, is_input = number < len(on_input), number < len(on_input) + len(listed)
        own = (f for c, f in each.formulas.items() if kind_of(c) in ("variable", "relation"))
        names = [name for name, _ in _variables(" ".join(own), scripts)]
        unnamed = [n for n in told if told[n].source == each.written and n not in written]
        for name in (*names, *unnamed):
            is_member = name[-1].isdigit() and name[:-1] in many
            is_index = name in ("i", "j") and (name in scripts or name not in ranges)
            if not (is_member or is_index) and (is_placed or name in ranges):
                about = told.get(name, About("", each.written, number))
                family = name.rstrip("0123456789")
                value = Wanted(
                    name, about, name in many, name in scripts, family * (family != name)
                )
                least, most = ranges.get(name, (None, None))
                value = replace(value, least=least, most=most, is_placed=is_placed)
                found.setdefault(
                    name, replace(value, is_input=is_input, is_made_up=name in unnamed)
                )
    return list(found.values())[:_MOST_NAMES]


def wanted_in(where: str) -> list[Wanted]:
    """The values that some typed constraints name. Their order says little."""
    plain = re.sub(r""""[^"\n]*"|'[^'\n]*'|#.*|\w+ *(?=\()|\b(in|of|and|or|not|if)\b""", " ", where)
    plain = re.sub(r"\[(\w+)\]|_(\w)\b", r"_{\1\2}", plain.replace("<=", "≤"))
    plain = re.sub(r"(?:\^|\*\*)(\d+)", r"^{\1}", plain)
    ranges = _ranges([each.strip() for each in re.split("[;\n]", plain)])
    found = [each for each in _variables(plain, set()) if each[0] not in _RESERVED]
    many = {name for name, is_many in found if is_many}

    def wanted(name: str) -> Wanted:
        value = Wanted(name, About("", "", 0), name in many, name in _SIZES, is_placed=False)
        least, most = ranges.get(name, (None, None))
        return replace(value, least=least, most=most, is_typed=True)

    return [*map(wanted, dict.fromkeys(name for name, _ in found))][:_MOST_NAMES]


def _variables(text: str, scripts: set[str]) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it stands for many values."""
    for found in _VARIABLE.finditer(re.sub(r"(?<=\d)[ex](?=\d)", " ", text)):
        name, script = found.group(1, 2)
        if name not in ("min", "max", "gcd", "abs", "len", "mod"):
            is_many = bool(re.search("[A-Za-z]", script))
            if re.fullmatch("[A-Za-z](i|j|ij)", name) and not script:
                name, is_many = name[0], True
            yield stem(name if is_many else found[0]), is_many


def _ranges(formulas: Sequence[str]) -> dict[str, tuple[int | None, int | None]]:
    """The constant ends of the first chain, such as 1 ≤ l ≤ r ≤ 9, that each name is in."""
    found: dict[str, tuple[int | None, int | None]] = {}
    for chain in filter(None, map(relation, formulas)):
        if {*chain.signs} <= {*"≤<"}:
            ends = _number(chain.groups[0][0]), _number(chain.groups[-1][0])
            terms = (t for group in chain.groups for t in group if _VARIABLE.fullmatch(t))
            for name, _ in _variables(" ".join(terms), set()):
                found.setdefault(name, ends)
    return found


def _middle(chain: Relation) -> Iterator[str]:
    return (term for group in chain.groups[1:-1] for term in group)


def _number(text: str) -> int | None:
    if not (found := _NUMBER.fullmatch(re.sub("[, ]", "", text))):
        return None
    sign, factor, base, exponent = found.groups()
    value: int = int(sign + (factor or "1")) * int(base) ** int(exponent or 1)
    return value


class _Slot(Struct, frozen=True):
    field: Field
    depth: int  # how many repetitions it is in, its own included
    is_count: bool
    starts_line: bool
    words: tuple[str, ...]


def named(
    outline: Outline, seen: Seen, wanted: Sequence[Wanted], are_own_names: bool = False
) -> tuple[float, Candidate]:
    """With how well the names suit it. `are_own_names` if a programmer chose those that it has."""
    counted = names_in(" ".join(counts(outline)))
    first = {line[0] for line, _ in lines(outline) if line}
    slots = [
        _Slot(
            f, len(within) + bool(f.length), f.name in counted, f in first, (*seen.get(f.name, ()),)
        )
        for f, within in fields(outline)
    ]
    placed = [each for each in wanted if each.is_placed]
    score, pairs = _aligned(slots, placed, are_own_names)
    # The rest may be named out of order, or only among the constraints.
    for only_same_name in (True, False):
        for slot in (slot for slot in slots if slot not in pairs):
            free = [each for each in wanted if each not in pairs.values()]
            free = [each for each in free if _is_same(slot, each) and are_own_names] or [
                each for each in free if not (only_same_name or each.is_placed)
            ]
            suiting = {w: it for w in free if (it := _suitability(slot, w, are_own_names)) > 1}
            if best := max(suiting, key=suiting.__getitem__, default=None):
                score, pairs[slot] = score + 1, best
    score -= sum(each.is_bounded and each not in pairs.values() for each in placed)
    chosen = {slot.field.name: each for slot, each in pairs.items()}
    names = {old: each.name for old, each in chosen.items()}
    for old, letters in _letters(outline, slots):
        taken = [*names.values(), *(each.name for each in wanted)]
        taken += [name.swapcase() for name in taken]
        own = [old] if are_own_names and re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", old) else []
        names.setdefault(old, free_name([*(n for n in own if n not in _RESERVED), *letters], taken))
    families = {each.name: each.family for each in chosen.values()}
    outline = edited(
        renamed_outline(names, outline), lambda f: replace(f, family=families.get(f.name, ""))
    )
    about = {names[s.field.name]: pairs[s].about if s in pairs else About("", "", 0) for s in slots}
    return score, Candidate(outline, about)


_RESERVED = ("i", "j", "min", "max", "sum", "len", "abs", "gcd", "count", "answer", "in", "tree")


def _letters(outline: Outline, slots: Sequence[_Slot]) -> Iterator[tuple[str, str]]:
    """The letters that would suit each value, should the statement have no name for it."""
    match outline:
        case [[Field(name)], Repeat(count, [[_, _, *_]])] if name == count:
            cases = name
        case _:
            cases = ""
    for slot in slots:
        is_text = not all(re.fullmatch(r"-?[\d.]+", word) for word in slot.words)
        if slot.is_count:
            yield slot.field.name, "T" if slot.field.name == cases else "NMKQL"
        else:
            is_text |= slot.field.glued
            yield slot.field.name, "SUVW" if is_text else "ABCDEFGH" if slot.depth else "XYZKPQR"
    yield from ((r.count, "CKQ") for r in outline if isinstance(r, Repeat) and r.until)


def _aligned(
    slots: Sequence[_Slot], wanted: Sequence[Wanted], are_own_names: bool
) -> tuple[float, dict[_Slot, Wanted]]:
    """The best pairs that keep both orders."""

    @cache
    def best(s: int, w: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        if s == len(slots) or w == len(wanted):
            return 0, ()
        score, pairs = best(s + 1, w + 1)
        score += _suitability(slots[s], wanted[w], are_own_names)
        is_new = w == 0 or wanted[w].about.source != wanted[w - 1].about.source
        score += (is_new == slots[s].starts_line) / 4
        options = (score, ((s, w), *pairs)), best(s + 1, w), best(s, w + 1)
        return max(options, key=lambda each: each[0])

    score, pairs = best(0, 0)
    return score, {slots[s]: wanted[w] for s, w in pairs}


def _is_same(slot: _Slot, value: Wanted) -> bool:
    return slot.field.name.lower() == value.name.lower() and not value.is_made_up


def _suitability(slot: _Slot, value: Wanted, are_own_names: bool) -> float:
    """Negative where the two had better stay apart."""
    score = 1.5 + value.is_bounded / 2 + 1.4 * (are_own_names and _is_same(slot, value))
    if value.is_many:
        score += 0.5 if slot.depth else -3
    elif slot.field.length and not (slot.field.glued or value.is_made_up or value.is_typed):
        score -= 0.75
    if value.is_size:
        score += 0.5 if slot.is_count else -3 if slot.field.length else -0.5
    if value.is_bounded and not slot.field.glued and not all(_holds(value, w) for w in slot.words):
        score -= 5
    return score


def _holds(value: Wanted, word: str) -> bool:
    with suppress(ValueError):
        number = float(word)
        is_low = value.least is not None and number < value.least
        return not (is_low or (value.most is not None and number > value.most))
    return False
