"""The words that say whether there is a solution, such as -1, or YES and NO."""

import re
from collections.abc import Sequence

from msgspec import Struct

from judge.describe.statement.phrases.book import Book

_QUOTES = "\"'`“”‘’«»「」 "
_LONGEST = 40  # characters


class Verdicts(Struct, frozen=True):
    no: str = ""
    yes: str = ""
    has_others: bool = False  # some other fixed number is printed, under a condition of its own


def verdicts_of(
    sentences: Sequence[str], answers: Sequence[tuple[int, str]], book: Book
) -> Verdicts:
    """`answers` are those of the samples, each with its number of test cases."""
    said: dict[str, str] = {}  # each literal, with the sentences that have it printed
    lines = [" ".join(line.lower().split()) for _, each in answers for line in each.splitlines()]
    for before, each in zip(["", *sentences], sentences, strict=False):
        told = f"{before} {each}" if book.has("otherwise", each) else each
        for found in book.pattern("printed_literal").finditer(each):
            word = " ".join(found["word"].strip(_QUOTES).split())
            word = re.sub(r"- (?=\d)", "-", word)
            is_usual = any(book.pattern(cue).fullmatch(word) for cue in ("no_word", "yes_word"))
            is_printed = found["verb"] or is_usual or (len(word) > 1 and word.lower() in lines)
            if is_printed and 0 < len(word) <= _LONGEST and "," not in word:
                said[word] = f"{said.get(word, '')} {told}"
    no = _no_word(said, lines, book)
    yes = _yes_word([word for word in said if word != no], no, answers, book) if no else ""
    if no and not _fits(no, yes, answers):
        no = yes = ""
    return Verdicts(no, yes, any(word != no and re.match(r"-?\d", word) for word in said))


def _no_word(said: dict[str, str], lines: Sequence[str], book: Book) -> str:
    about_all = [word for word, told in said.items() if not book.has("about_element", told)]
    known = [
        word
        for word in about_all
        if book.pattern("no_word").fullmatch(word) and book.has("about_existence", said[word])
    ]
    others = [
        word
        for word in about_all
        if book.has("no_solution", said[word]) and not book.pattern("yes_word").fullmatch(word)
    ]
    # An unusual word needs the support of a sample, unless it is the only one.
    seen = [word for word in others if word.lower() in lines]
    if len(seen) > 1:  # the other word is the one that a solution follows
        seen = [word for word in seen if lines[-1] == word.lower()]
    chosen = known or seen or (others if len(said) == 1 else [])
    return chosen[0] if len({word.lower() for word in chosen}) == 1 else ""


def _yes_word(words: Sequence[str], no: str, answers: Sequence[tuple[int, str]], book: Book) -> str:
    known = [word for word in words if book.pattern("yes_word").fullmatch(word)]
    if known:
        return known[0]
    # With two words for a solution, as in PATH and CYCLE, the solver may choose either.
    is_seen = len(words) == 1 and any(_opens(each, words[0]) for _, each in answers)
    return words[0] if is_seen and words[0].isalpha() and not no[-1].isdigit() else ""


def _fits(no: str, yes: str, answers: Sequence[tuple[int, str]]) -> bool:
    """Whether each sample has one verdict for each test case, and `no` is never a value."""
    for cases, answer in answers:
        lines = [line for line in answer.splitlines() if line.strip()]
        noes = sum(_opens(line, no) for line in lines)
        if yes and noes + sum(_opens(line, yes) for line in lines) != cases:
            return False
        alone = sum(line.lower().split() == no.lower().split() for line in lines)
        anywhere = f" {' '.join(answer.lower().split()).replace(' ', '  ')} "
        is_a_value = anywhere.count(f" {no.lower().replace(' ', '  ')} ") > alone or alone > cases
        if not yes and cases > 1 and is_a_value:
            return False
    return True


def _opens(text: str, phrase: str) -> bool:
    words = phrase.lower().split()
    return re.sub(r"^case #?\d+:", "", text.lower()).split()[: len(words)] == words
