"""From a script to a description: translate it, then see what the validators make of the result."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from judge.describe.checktestdata.draft import Draft
from judge.describe.checktestdata.layout import SPACE, Layout
from judge.describe.checktestdata.patterns import Pattern
from judge.describe.checktestdata.scope import Scope
from judge.describe.checktestdata.syntax import Unsupported, assigned, parse_script
from judge.describe.checktestdata.terms import quote
from judge.describe.checktestdata.walking import Walker
from judge.describe.validator.result import Derived
from judge.format.dotted.outline import Field, as_format, edited, fields
from judge.format.errors import FormatError
from judge.format.generating.generate import check_satisfiable, generate
from judge.format.parse import parse_format
from judge.format.syntax.alphabets import alphabet_text, letters
from judge.format.text import is_readable, write
from judge.notices import Notice
from judge.values import replace

_ASSUMED_LIMIT = 100  # of a length or a count, where the script sets none
_TRIAL_INPUTS, _FEWEST_TRIALS = 24, 6


def derive(
    script: str, accepts: Callable[[str], bool | None], samples: Sequence[str], seconds: float
) -> Derived:
    """`accepts` asks all of the problem's validators."""
    try:
        found = translate(script)
    except Unsupported as error:
        return Derived(obstacle=Notice("script has no format", why=str(error)))
    format, rng = parse_format(found.format or "", found.where), Random(0)
    deadline, verdicts = time.monotonic() + seconds, dict[str, bool]()
    for k in range(_TRIAL_INPUTS):
        with suppress(FormatError):
            if k < _FEWEST_TRIALS or time.monotonic() < deadline:
                text = write(format, generate(format, rng))
                verdicts[text] = verdicts[text] if text in verdicts else bool(accepts(text))
    legal = [text for text, is_legal in verdicts.items() if is_legal]
    outliers = [text for text in samples if not is_readable(format, text)]
    found = replace(found, acceptance=len(legal) / max(len(verdicts), 1))
    if found.acceptance == 1 and not (found.unread or outliers):
        return found
    found = found.with_examples([*samples, *legal], outliers)
    if found.format or found.examples:
        return replace(found, is_complete=False)
    return Derived(obstacle=Notice("script refuses its format"))


def translate(script: str) -> Derived:
    """The description that the script's text gives. Raises Unsupported if it gives none."""
    try:
        tree = parse_script(script)
        draft = Draft({*assigned(tree)})
        layout = Layout(Walker(script, draft).block(tree.children, Scope()))
    except RecursionError:
        raise Unsupported("it is nested too deeply") from None
    except (ValueError, IndexError, AttributeError):
        raise Unsupported("a command has the wrong arguments") from None
    strings = draft.strings
    outline = edited(layout.outline, lambda field: _with_usual_separator(field, strings))
    text = as_format(outline, [name for name, each in strings.items() if each.longest > 1])
    where = [
        *(line for f, _ in fields(outline) if f.name in strings for line in _domain(f, draft)),
        *draft.bounds,
        *(f"{each} <= {_ASSUMED_LIMIT}" for each in sorted(draft.unbounded)),
    ]
    if error := _fault(text, where):
        raise Unsupported(f"its layout `{text}` cannot be used: {error}")
    for condition, words in draft.conditions.items():
        if _fault(text, [*where, condition]):
            draft.unread.append(words)
        else:
            where.append(condition)
    is_exact = layout.is_exact and not (draft.unread or draft.unbounded or draft.is_narrowed)
    return Derived(
        text,
        "\n".join(dict.fromkeys(where)),
        tuple(dict.fromkeys(draft.unread)),
        is_complete=is_exact,
    )


def _with_usual_separator(field: Field, strings: dict[str, Pattern]) -> Field:
    """In a format, letters follow each other directly, and anything else has blanks between."""
    is_letter = field.name in strings and strings[field.name].longest == 1
    return (
        replace(field, separator=None) if field.separator == ("" if is_letter else SPACE) else field
    )


def _domain(field: Field, draft: Draft) -> Iterator[str]:
    name, pattern = field.name, draft.strings[field.name]
    # A format's string is never empty, and never all blanks.
    draft.is_narrowed |= pattern.is_narrowed or pattern.shortest == 0 or SPACE in pattern.letters
    is_letter_array = bool(field.length) and pattern.longest == 1
    words = [word for word in pattern.words or () if word]
    if words and not is_letter_array and not (pattern.is_free and pattern.longest > 1):
        yield f"{name} in {{{', '.join(map(quote, words))}}}"
        return
    alphabet = alphabet_text(
        "".join(pattern.letters - {"'"} if '"' in pattern.letters else pattern.letters)
    )
    draft.is_narrowed |= set(letters(alphabet[1:-1])) != pattern.letters
    yield f"{name} in {alphabet}"
    if not is_letter_array:
        most = "" if pattern.longest == math.inf else f" <= {pattern.longest}"
        yield f"{max(pattern.shortest, 1)} <= len({name}){most}"


def _fault(text: str, where: list[str]) -> str:
    try:
        check_satisfiable(parse_format(text, "\n".join(where)))
    except FormatError as error:
        return error.message
    return ""
