"""Deciding which values are text, and spelling the layout accordingly."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from judge.describe.alphabets import likely_alphabet
from judge.describe.constraints import Constraint, assumed, bounds, calls
from judge.describe.patterns import pattern_of, vocabulary_of
from judge.describe.statement.conditions.findings import Findings, Option
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.matching import Seen
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.formulas import Sentence, Span
from judge.format.dotted.outline import Field, Repeat, Run, as_format, counts, edited, fields
from judge.format.syntax.alphabets import alphabet_text, letters
from judge.values import replace

_TELLING = 3  # fewer values or letters than this agree in much by chance
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_DECIMAL = re.compile(r"-?[0-9]+(?:\.([0-9]{1,18}))?")  # one with more decimals is text


class _Evidence(Struct, frozen=True):
    """All that is known of one value's type."""

    field: Field
    options: list[Option]
    shown: list[str]  # by the samples
    is_called_text: bool
    is_measured: bool  # its length is spoken of
    is_bounded: bool  # as a number is

    def stated(self, text: str) -> Constraint:
        source = self.options[0].source
        return Constraint(f"{self.field.name} in {text}", source, is_assumed=source is None)

    def assumed(self, letters: str) -> Constraint:
        return assumed(f"{self.field.name} in {alphabet_text(letters)}")


class Typed(Struct, frozen=True):
    format: str
    constraints: list[Constraint]
    refused: list[Span]  # the words that give a type which the samples do not have


def typed(
    layout: Candidate, found: Findings, seen: Seen, book: Book, told: str, can_reshape: bool
) -> Typed:
    """`told` is the story and the section on the input."""
    outline, about = layout.outline, layout.about
    called_text = {name for name in about if book.has("text", about[name].words)}
    lines, types, refused = [*found.constraints], list[Constraint](), list[Span]()
    changed, words, earlier = {}, set(), set[str]()
    for field, within in fields(outline):
        name = field.name
        known = _evidence(field, found.options, lines, seen.get(name, []), name in called_text)
        if within and not (known.is_bounded or field.length) and _are_rows(name, earlier, seen):
            known = replace(known, is_called_text=True)
        type = _type(known, lines, found.sentences, book)
        if not (type and type.source):
            refused += (each.source for each in known.options if each.source)
        if type and (fixed := _fixed_pattern(known, type, told)):
            types += fixed
            words.add(name)
            continue
        types += [type] if type else []
        domain = type.comparisons[0].right if type and type.comparisons else None
        if field.length:
            lines += [] if known.is_bounded or type else _order_as_shown(field, seen)
            lines = [line for line in lines if not _gives_length(line, field)]
        elif domain and domain.node.data == "alphabet" and not _has_longest(name, lines):
            # "n is the length of the string" says as much, where the samples bear it out.
            sizes = (n for n in earlier & about.keys() if book.has("length", about[n].source))
            fitting = [n for n in sizes if known.shown and _is_length(n, name, seen)]
            lines += [Constraint(f"len({name}) == {n}") for n in fitting if len(fitting) == 1]
            if len(fitting) != 1 and not any(f"len({name})" in each.text for each in types):
                lines += _lengths_as_shown(name, earlier, counts(outline), seen)
        if not (domain and {*domain.text} & {*"\"'"}):
            changed[name] = replace(field, separator="") if field.glued else field
            lines = [new for line in lines for new in _for_a_number(line, field)]
        elif domain.node.data == "choices":
            words.add(name)
        elif field.glued:
            pass
        elif can_reshape and (length := _exact_length(field, within, lines, earlier, seen)):
            # S with len(S) == N is S[N], and N rows of it are a grid.
            changed[name] = replace(field, length=length, glued=True)
            lines = [line for line in lines if not _gives_length(line, changed[name])]
        else:
            words.add(name)
            if not known.is_measured and {*map(len, known.shown)} == {1}:
                types.append(Constraint(f"len({name}) == 1"))
        earlier.add(name)
    format = as_format(edited(outline, lambda each: changed.get(each.name, each)), words)
    return Typed(format, [*types, *lines], refused)


def _has_longest(name: str, lines: Sequence[Constraint]) -> bool:
    """Whether more is said of a string's length than that it is even, or not too short."""
    telling = (each for line in lines for each in line.comparisons if "%" not in each.left.text)
    return any(
        re.search(rf"len\({name}\)|\|{name}\|", str(each) if each.sign == "==" else each.left.text)
        for each in telling
    )


def _lengths_as_shown(
    name: str, earlier: set[str], counted: Sequence[str], seen: Seen
) -> list[Constraint]:
    """For a string of which no length is stated. The rows of a grid have to be equally long."""
    lengths = [*map(len, seen.get(name, ()))]
    is_padded = any(re.fullmatch(r"0\d+", word) for word in seen.get(name, ()))
    if max(lengths, default=0) < _TELLING - is_padded:
        return []
    fitting = sorted(n for n in earlier if _is_length(n, name, seen))
    if fitting:
        return [assumed(f"len({name}) == {min(fitting, key=counted.__contains__)}")]
    is_fixed = len(lengths) >= _TELLING and len({*lengths}) == 1
    return [assumed(f"len({name}) == {lengths[0]}")] * is_fixed


def _are_rows(name: str, earlier: set[str], seen: Seen) -> bool:
    """Whether what looks like numbers is rows of digits, each as long as a size says."""
    is_long = max(map(len, seen.get(name, ())), default=0) > _TELLING
    return is_long and any(_is_length(size, name, seen) for size in earlier)


def _order_as_shown(field: Field, seen: Seen) -> list[Constraint]:
    """For an array of which no bound is stated, if every sample has a permutation."""
    name, sizes = field.name, [int(n) for n in seen.get(field.length, ()) if n.isdecimal()]
    if max(sizes, default=0) <= _TELLING or sum(sizes) != len(seen[name]):
        return []
    if sorted(seen[name]) != sorted(str(k + 1) for size in sizes for k in range(size)):
        return []
    return [assumed(f"1 <= {name} <= {field.length}"), assumed(f"permutation({name})")]


def _is_length(size: str, string: str, seen: Seen) -> bool:
    return {str(len(word)) for word in seen.get(string, ())} <= {*seen.get(size, ())}


def _gives_length(line: Constraint, field: Field) -> bool:
    """Whether it says only what the layout does."""
    said = [(left.measures(field.name), sign, right.text) for left, sign, right in line.comparisons]
    return said == [(True, "==", field.length)]


def _for_a_number(line: Constraint, field: Field) -> Iterator[Constraint]:
    """Its "length" is its value, as a road's is. `1 <= |x|` is a gap in its range, and no bound."""
    name = field.name
    if line.text == f'{name}[1] != "0"':  # no number is printed with a leading zero
        return
    line = replace(line, text=line.text.replace(f"len({name})", name))
    meant = dict.fromkeys((f"1 <= |{name}|", f"0 < |{name}|"), f"{name} != 0")
    meant[f"0 <= |{name}|"] = ""
    if any(str(each) in meant for each in line.comparisons):
        parts = (meant.get(str(each), str(each)) for each in line.comparisons)
        yield from (replace(line, text=part) for part in parts if part)
    elif line.text != f"{name} == {name}":
        yield line


def _evidence(
    field: Field, options: list[Option], lines: list[Constraint], shown: list[str], is_text: bool
) -> _Evidence:
    name = field.name
    own = [each for each in options if each.name == name]
    if shown and all(map(_INTEGER.fullmatch, shown)):  # "r is the row" is no legend of a number
        own = [it for it in own if it.source or it.kind != "word" or _INTEGER.fullmatch(it.text)]
    return _Evidence(
        field,
        [each for each in own if each.source] or own,
        shown,
        is_called_text=is_text,
        is_measured=any(f"len({name})" in line.text or f"|{name}|" in line.text for line in lines),
        is_bounded=any(name in (low.text, high.text) for low, _, high in bounds(lines)),
    )


def _fixed_pattern(known: _Evidence, type: Constraint, told: str) -> list[Constraint]:
    """In place of an alphabet that is only assumed, for strings such as times or commands."""
    name = known.field.name
    is_open = type.is_assumed and type.text.startswith((f'{name} in "', f"{name} in '"))
    if not is_open or known.field.glued:
        return []
    pattern = pattern_of(known.shown) or vocabulary_of(known.shown, told)
    return [*map(assumed, pattern.constraints(name))] if pattern else []


def _guessed_letters(shown: Sequence[str], sentences: Sequence[Sentence], book: Book) -> str:
    """Characters that a sentence quotes beside one of the samples' may occur too."""
    seen, quoted = {*"".join(shown)}, set[str]()
    for sentence in sentences:
        if book.has("any_character", sentence.text) and seen:
            return "".join((*letters("!-~"), *seen))
        own = {quote for quote in sentence.of_kind(sentence.text, "quote") if len(quote) == 1}
        quoted |= own if own & seen else set()
    if all(map(str.isdecimal, (*quoted, *seen))) and seen - quoted:  # as in "it may start with 0"
        return likely_alphabet([*shown, *quoted])
    others = "".join(letter for word in shown for letter in word if letter not in quoted)
    return "".join(quoted) + (likely_alphabet([others]) if others or not quoted else "")


def _type(
    known: _Evidence, lines: list[Constraint], sentences: Sequence[Sentence], book: Book
) -> Constraint | None:
    """None for a whole number, or if `lines` give the type."""
    field, shown = known.field, known.shown
    words = [*dict.fromkeys(each.text for each in known.options if each.kind == "word")]
    said = "".join(
        c for each in known.options if each.kind == "letters" for c in letters(each.text)
    )
    are_numbers = all(map(_INTEGER.fullmatch, words))
    is_long = field.glued or known.is_measured or any(len(word) > 1 for word in shown)
    is_long |= not shown and (known.is_called_text or (bool(field.length) and not are_numbers))
    spell_a_string = (
        {*map(len, words)} == {1} and is_long and not (are_numbers and known.is_bounded)
    )
    is_number = known.is_bounded and not field.glued and all(map(_INTEGER.fullmatch, shown))
    numbers = [found for word in shown if (found := _DECIMAL.fullmatch(word))]
    is_decimal = len(numbers) == len(shown) and any(number[1] for number in numbers)
    is_decimal &= not field.glued and "." not in said + "".join(words)
    if (said or spell_a_string) and not (is_number or is_decimal):
        said += "".join(word for word in words if len(word) == 1)
        if {*"".join(shown)} <= {*said}:
            return known.stated(alphabet_text(said))
        if {*"".join(shown)} & {*said}:
            others = [letter for letter in "".join(shown) if letter not in said]
            return known.assumed(said + _guessed_letters(others, sentences, book))
    if words and {*shown} <= {*words}:
        listed = ", ".join(word if are_numbers else f'"{word}"' for word in words)
        return known.stated(f"{{{listed}}}")
    if is_decimal:
        if field.name in calls(lines, "decimals"):
            return None
        digits = {len(number[1] or "") for number in numbers}
        return assumed(f"decimals({field.name}) {'==' if len(digits) == 1 else '<='} {max(digits)}")
    if not all(map(_INTEGER.fullmatch, shown)) or (known.is_called_text and not known.is_bounded):
        return known.assumed(_guessed_letters(shown, sentences, book))
    return None


def _exact_length(
    field: Field,
    within: Sequence[Repeat | Run],
    lines: Sequence[Constraint],
    earlier: set[str],
    seen: Seen,
) -> str:
    """The length that is stated for a string which has its line to itself. Empty if none is."""
    name, inner = field.name, within[-1] if within else None
    is_alone = inner is None or any((field,) in body for body in getattr(inner, "bodies", ()))
    # On a grid, distinct() would be about its letters, and not its rows.
    if field.length or not is_alone or name in calls(lines, "distinct"):
        return ""
    for left, sign, right in (line.comparisons[0] for line in lines if len(line.comparisons) == 1):
        is_plain = right.names <= earlier and re.fullmatch(r"[-+*^\w]+", right.text)
        is_refuted = right.text in seen and not _is_length(right.text, name, seen)
        if left.measures(name) and sign == "==" and is_plain and not is_refuted:
            return right.text
    return ""
