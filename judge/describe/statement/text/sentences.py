"""Cutting paragraphs into sentences."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.blocks import Block
from judge.describe.statement.text.formulas import Sentence, sentence
from judge.format.dotted.tex import brackets_as_subscripts, plain_math

_LONGEST = 1200  # characters; anything longer is read in pieces
# A remark in brackets after the full stop, such as (1 ≤ N ≤ 9), belongs to the sentence before it.
_PIECE = re.compile(
    r"`[^`]*`|'.'|[()]|。(?! ?\()"
    r"|\.(?= |$|[^\0-~])(?! ?\()(?<!i\.e\.)(?<!e\.g\.)(?<![Mm]r\.)(?<! i\.)"
)
_STOPS = (".", "。")
# MathJax is copied in the italic letters that Unicode has for mathematics. Chinese and Japanese
# have wide forms of ASCII, and a PDF has ligatures. Between backquotes, a letter stands as it is.
_VARIANT = re.compile("`[^`]*`|[\U0001d400-\U0001d7ffℎ！-｝ﬀ-ﬄ]")
_WIDE_STOP = re.compile(r"(?<![\d０-９])．|．(?![\d０-９])")
# Short words between two bounds are names, as sx and sy are in 1 ≤ sx, sy ≤ 9.
_BOUNDED_WORDS = re.compile(r"(?<=[≤<]) ?[A-Za-z]{1,3}(?:, ?[A-Za-z]{1,3})* ?(?=[≤<])")
# After a number, words in code font are names and not letters, as in 1 ≤ `a`, `b` ≤ 9.
_NAMES_AS_CODE = re.compile(r"(?<=\d [≤<] )`[A-Za-z]\w*`(?:, `[A-Za-z]\w*`)*")


def sentences_of(blocks: Sequence[Block], book: Book, names: Collection[str]) -> list[Sentence]:
    article, texts = book.pattern("article"), [*sentence_texts(blocks, book)]
    names = {*names, *re.findall(r"\w+", " ".join(_BOUNDED_WORDS.findall(" ".join(texts))))}
    names |= {found[0] for found in book.pattern("name").finditer(" ".join(texts))}
    return [sentence(text, names, article) for text in texts]


def sentence_texts(blocks: Sequence[Block], book: Book) -> Iterator[str]:
    for block in blocks:
        if block.kind != "pre":
            text = _VARIANT.sub(_ordinary, _WIDE_STOP.sub("。", block.text))
            text = brackets_as_subscripts(plain_math(text))
            text = re.sub(r"\| ?([^|]+?) ?\|", r"|\1|", text)
            text = _NAMES_AS_CODE.sub(lambda found: found[0].replace("`", ""), text)
            if block.kind == "line" and "`" not in text:
                text = book.pattern("bare_list").sub(partial(_quoted, book), text)
            text = book.respelt(text).lstrip("•*· ")
            for each in (piece.strip() for piece in _cut(text) if piece != "。"):
                yield from (each[at : at + _LONGEST] for at in range(0, len(each), _LONGEST))


def _ordinary(found: re.Match[str]) -> str:
    if found[0] == "，":
        return ", "  # with no blank, "9，100" would become one number
    return found[0] if found[0][0] == "`" else unicodedata.normalize("NFKC", found[0])


def _quoted(book: Book, found: re.Match[str]) -> str:
    """Copying loses the font that tells the letters in "consists of A and ." from a sentence."""
    pieces = book.pattern("list_joint").split(found["list"])
    pieces[::2] = (word if word == "…" else f"`{word}`" for word in pieces[::2])
    return found[0].removesuffix(found["list"]) + "".join(pieces)


def _cut(text: str) -> Iterator[str]:
    start, depth, opened = 0, 0, 0
    for found in _PIECE.finditer(text):
        if found[0] == "(":
            opened = opened if depth else found.start()
            depth += 1
        elif found[0] == ")":
            depth = max(depth - 1, 0)
        after_stop = found[0] == ")" and text[start:opened].rstrip().endswith(_STOPS)
        is_end = found[0] in _STOPS or (
            after_stop and not text[found.end() :].lstrip().startswith("(")
        )
        if is_end and not depth:
            yield text[start : found.end()]
            start = found.end()
    yield text[start:]
