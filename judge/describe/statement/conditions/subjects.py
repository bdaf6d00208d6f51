"""Which values some words describe, as "each price" does those introduced as "the prices"."""

from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.formulas import Sentence


def described(
    book: Book, layout: Candidate, bounded: set[str] | None, sentence: Sentence, words: str
) -> list[str]:
    """`bounded` are the values that other sentences bound by name. With None, nothing is found."""
    if bounded is None:
        return []
    prose, about = layout.prose, layout.about
    before = prose[: prose.index(sentence.written) + 1] if sentence.written in prose else prose
    earlier = [name for name in about if about[name].source in before]
    unbounded = [name for name in earlier if name not in bounded]
    if book.has("everything", words):
        return unbounded
    own = [name for name in earlier if about[name].source == sentence.written]
    wanted = _stems(book, words) if book.has("topic", words) or not own else set()

    def likeness(name: str) -> tuple[bool, int]:
        shared = len(wanted & _stems(book, about[name].words))
        return name in unbounded, shared

    best = max(map(likeness, own or earlier), default=None)
    tied = [name for name in own or earlier if likeness(name) == best]
    return [name for name in tied if about[name].line == about[tied[-1]].line]


def _stems(book: Book, words: str) -> set[str]:
    return set(book.pattern("stem").findall(words))
