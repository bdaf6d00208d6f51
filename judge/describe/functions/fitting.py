"""A function's constraints in the variables of its layout, with what they lack assumed."""

import re
from collections.abc import Iterator, Sequence

from judge.describe.alphabets import likely_alphabet
from judge.describe.constraints import Constraint, assumed
from judge.describe.functions.layout import CALLS, Layout
from judge.describe.functions.sentences import quoted_alphabet
from judge.describe.statement.conditions.fitting import Fitted, fitted
from judge.format.json_lines.spellings import in_layout_names
from judge.format.syntax.alphabets import letters
from judge.format.text import literal
from judge.values import replace

_LETTERED = re.compile(r"""(\w+)(?=[\w, ]* in ["'{])""")
_AMONG = re.compile(r"""(?P<name>\w+) in (?:(?P<letters>"[^"]*"|'[^']*')|(?P<choices>\{.*\}))""")
_TWO_ELEMENTS = re.compile(r"\w\[([ij])\][^,]*(?:[<>]|!=)[^,]*\w\[(?!\1)[ij]\]")


def fitted_to(layout: Layout, format: str, samples: Sequence[str]) -> Fitted:
    """Raises Misfit."""
    stated, refused = [], []
    for each in layout.constraints:
        named = replace(each, text=_in_variables(each.text, layout, format))
        if _is_refused(named.text, layout) or _relates_two_elements(each.text):
            refused.append(each)
        elif not re.fullmatch(r"(\w+) ==? \1", named.text):
            stated.append(named)
    lacking = _on_strings(layout, format, [each.text for each in stated])
    calls = [str(each.partition("\n")[0].count(",")) for each in samples]
    fit = fitted(format, [*stated, *lacking], [], samples, {CALLS: calls} | layout.seen, [])
    return replace(fit, dropped=[*refused, *fit.dropped])


def _is_refused(text: str, layout: Layout) -> bool:
    """Whether it gives a string letters or choices that the examples do not keep to."""
    found = _AMONG.fullmatch(text)
    if not found or found["name"] not in layout.strings:
        return False
    words = layout.seen.get(found["name"], [])
    if found["letters"]:
        return not {*"".join(words)} <= {*letters(found["letters"][1:-1])}
    return any(literal(word) not in found["choices"] for word in words)


def _relates_two_elements(text: str) -> bool:
    """As `a[i] < b[j]` does. In a format, i and j would be taken for one position."""
    return "," not in text and bool(_TWO_ELEMENTS.search(re.sub(r"\]\[\w", "", text)))


def _on_strings(layout: Layout, format: str, stated: Sequence[str]) -> Iterator[Constraint]:
    """An alphabet and a least length for each string that has none."""
    lettered = {name for text in stated for name in _LETTERED.findall(text)}
    for name in layout.strings:
        words = layout.seen.get(name, [])
        if name not in lettered:
            yield assumed(f"{name} in {quoted_alphabet(likely_alphabet(words))}")
        has_length = not re.search(rf"\b{name}\b(?!\[)", format.partition("json:")[0])
        least = rf"[<=≤].*len\({name}\)|len\({name}\) [=>]"
        if not has_length and not any(re.search(least, text) for text in stated):
            yield assumed(f"{int('' not in words)} <= len({name})")


def _in_variables(text: str, layout: Layout, format: str) -> str:
    """A subscript such as r or k is only a placeholder, as i and j are."""

    def named(word: re.Match[str]) -> str:
        stem = re.sub(r"_[ijk]$", "", word[0])
        spellings = (word[0], stem, f"{stem}_i", f"{stem}_j", f"{word[0][:-1]}_{word[0][-1]}")
        return next((layout.names[it] for it in spellings if it in layout.names), word[0])

    def placeholders(path: re.Match[str]) -> str:
        given = re.findall(r"\[(\w)\]", path[2])
        is_free = not any(it.isdecimal() or re.search(rf"\b{it}\b", format) for it in given)
        if is_free and len(given) == 2 and len({*given}) == 1:
            return f"diagonal({path[1]})"
        return path[1] + "".join(f"[{'ijj'[k]}]" for k in range(len(given))) if is_free else path[0]

    text = re.sub(r"""(?:"[^"]*"|'[^']*')|(?<![\w.])[A-Za-z_]\w*""", named, text)
    text = re.sub(r"(\w+)((?:\[\w\]){1,3})(?!\[)", placeholders, text)
    return in_layout_names(format, text)
