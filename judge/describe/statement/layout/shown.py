"""Layouts that a statement shows in blocks, as AtCoder's do.

The first block is the whole input. It may stand for its test cases or queries by a word, such as
`query_1`, and then later blocks or quotations say what that word stands for.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.describe.statement.phrases.book import Book, book_for
from judge.describe.statement.text.blocks import Block
from judge.describe.statement.text.sections import Sections
from judge.format.dotted.folding import Unfoldable, folded
from judge.format.dotted.outline import Field, Outline, Repeat, edited, fields
from judge.format.dotted.tex import brackets_as_subscripts, plain_math
from judge.values import replace

_MOST_BLOCKS = 12

_VALUE = r" (?!(?:an|as|i[fnst]|o[fnr]|to|and|the|for)\b)[A-Za-z]{1,3}\d?(?:_\{\w+\})?"
# `1 x y` or `add x`, in quotation marks or at the start of an item of a list
_QUERY = re.compile(
    r"`((?:\d|[-+?!]|[A-Za-z]{2,8}|[A-Z](?= ))(?: [A-Za-z]\S{0,5}){0,6})`"
    r"|^(\d(?: [A-Za-z]\S{0,5}){0,6}) ?:"
    rf'|" ?((?:\d|[-+?!]|[A-Za-z]{{1,8}})(?:{_VALUE}){{1,6}}) ?"'
    rf"|^((?:\d|[+?!]|[A-Z]{{1,8}})(?:{_VALUE}){{1,6}}) ?(?:[-—―:(,.;]|$)"
)


def shown_layouts(sections: Sections, book: Book) -> Iterator[Outline]:
    """The likeliest first."""
    blocks = []
    for text in _block_texts(sections.input, book)[:_MOST_BLOCKS]:
        with suppress(Unfoldable):
            blocks.append(folded(brackets_as_subscripts(text)))
    if not blocks:
        return
    whole, *later = blocks
    for kinds in (_kinds(later), *_quoted_kinds(sections)):
        rest = [block for block in later if block not in kinds]
        yield from _filled(whole, rest, kinds, book)
        last = whole[-1][-1] if whole and isinstance(whole[-1], tuple) else None
        if isinstance(last, Field) and (rest or kinds):  # "T test cases follow"
            stand_in = Repeat(last.name, (((Field("case"),),),))
            yield from _filled((*whole, stand_in), rest, kinds, book)
    yield tuple(item for block in blocks for item in block)


def kinds_of_query(
    sections: Sections, told: dict[str, list[str]], taken: set[str]
) -> list[tuple[Outline, ...]]:
    """Each set of forms, such as `1 x y` and `2 x`, that is quoted, and then the one `told`."""
    in_prose: list[Outline] = [((opener, *map(Field, names)),) for opener, names in told.items()]
    sets = (*_quoted_kinds(sections), in_prose)
    return [_told_apart(kinds, taken) for kinds in sets if len(kinds) > 1]


def _block_texts(input: Sequence[Block], book: Book) -> list[str]:
    """In copied text, a block is a run of lines that hold no prose."""
    texts, is_open = [], False
    for block in input:
        if block.kind == "pre":
            texts.append(block.text)
        elif block.kind == "line" and block.text.strip():
            is_layout = not book.has("prose", plain_math(block.text))
            if is_layout and is_open and not re.match(r"\s*\d", block.text):
                texts[-1] += "\n" + block.text
            elif is_layout:
                texts.append(block.text)
            is_open = is_layout
    return texts


def _kinds(blocks: Sequence[Outline]) -> list[Outline]:
    """The blocks that start with a number or a word of their own."""
    lines = [(line,) for block in blocks for line in block if len(block) == 1 or _opener((line,))]
    by_opener = {_opener(body): body for body in reversed(lines) if _opener(body)}
    return [*reversed(by_opener.values())]


def _opener(body: Outline) -> str:
    return body[0][0] if isinstance(body[0], tuple) and isinstance(body[0][0], str) else ""


def _quoted_kinds(sections: Sections) -> Iterator[list[Outline]]:
    for part in (sections.input, sections.story, sections.constraints):
        texts = (book_for(block.text).respelt(plain_math(block.text)) for block in part)
        texts = (
            f"`{t.partition(':')[0].strip()}`" if b.kind == "pre" else t
            for b, t in zip(part, texts, strict=True)
        )
        texts = (re.sub(r'"`(\w+)`([^"`]*)"', r"`\1\2`", text.replace("~", " ")) for text in texts)
        forms = [plain_math("".join(found)) for text in texts for found in _QUERY.findall(text)]
        bodies = []
        for form in sorted(forms, key=lambda form: " " not in form)[: 4 * _MOST_BLOCKS]:
            opener, _, values = form.partition(" ")
            with suppress(Unfoldable):
                bodies.append(folded(f"`{opener}` {values}"))
        kinds = _kinds(bodies)
        numbered = sorted((body for body in kinds if _opener(body).isdigit()), key=_opener)
        # A lone 0 beside kinds that count from 1 is likelier something to print.
        from_1 = numbered[1:] if numbered[:1] == [(("0",),)] and len(numbered) > 2 else []
        yield from filter(None, (from_1, numbered, kinds))


def _filled(
    outline: Outline, blocks: list[Outline], kinds: list[Outline], book: Book
) -> Iterator[Outline]:
    """With its stand-in, if it has one, replaced in each way that the other blocks allow."""
    for at, item in enumerate(outline):
        if isinstance(item, Repeat) and _is_stand_in(item, book):
            ways: list[tuple[Outline, ...]] = (
                [(body,) for body in _filled(blocks[0], blocks[1:], kinds, book)] if blocks else []
            )
            ways += (
                [_told_apart(kinds, {each.name for each, _ in fields(outline)})] if kinds else []
            )
            for bodies in ways:
                yield (*outline[:at], replace(item, bodies=bodies), *outline[at + 1 :])
            if ways:
                return
    if not any(book.pattern("stand_in").fullmatch(f.name.lower()) for f, _ in fields(outline)):
        yield outline


def _is_stand_in(repeat: Repeat, book: Book) -> bool:
    names = [field.name for field, _ in fields((repeat,))]
    return len(names) == 1 and bool(book.pattern("stand_in").fullmatch(names[0].lower()))


def _told_apart(kinds: list[Outline], taken: set[str]) -> tuple[Outline, ...]:
    """A name that several kinds share gets each kind's number, as each may have its own bounds."""
    names = [*taken, *(field.name for body in kinds for field, _ in fields(body))]

    def renamed(body: Outline, number: int) -> Outline:
        lengths = {field.length for field, _ in fields(body)}
        return edited(
            body,
            lambda field: (
                replace(field, name=f"{field.name}{number}", family=field.name)
                if names.count(field.name) > 1 and field.name not in lengths
                else field
            ),
        )

    return tuple(renamed(body, number) for number, body in enumerate(kinds, 1))
