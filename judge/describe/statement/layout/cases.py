"""Prose describes one test case. This finds the ways in which the whole input may repeat it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from judge.describe.statement.layout.candidate import About
from judge.describe.statement.layout.mentions import Mention
from judge.describe.statement.layout.names import Names
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.formulas import Sentence
from judge.format.dotted.outline import Field, Outline, Repeat, counts


class Cases(Struct, frozen=True):
    """What the prose says of them."""

    are_counted: bool  # by the first line
    is_count_told: bool  # in so many words
    are_many: bool
    sentinel: list[str]  # the words of the line that ends the input; empty if none does
    last_lines: list[str]  # of the samples
    count: str  # a name for their number, where the input does not give it

    def around(self, whole: Outline) -> Iterator[Outline]:
        head, rest = whole[0], whole[1:]
        first = head[0] if isinstance(head, tuple) and len(head) == 1 else None
        counted: list[Outline] = []
        if isinstance(first, Field) and rest and not first.length:
            is_used = first.name in counts(rest)
            counted = [whole] if is_used else [(head, Repeat(first.name, (rest,)))]
        if counted and self.are_counted:
            yield from counted
            return
        if (self.sentinel or self.are_many) and not (first and self.is_count_told):
            width = len(head) if isinstance(head, tuple) else 1
            said = self.sentinel if len(self.sentinel) == width else self.sentinel[:1] * width
            marks = [each for each in self.last_lines if _may_end(each.split(), self.sentinel)]
            ends = [*marks, " ".join(said)] if said else []
            body = head.bodies[0] if isinstance(head, Repeat) and not rest else whole
            yield from ((Repeat(self.count, (body,), until=end),) for end in (*ends, "EOF"))
        yield from (whole, *counted)


def _may_end(line: Sequence[str], told: Sequence[str]) -> bool:
    """Whether a sample's last line looks like a mark, such as "0 0", and not like one more case."""
    return len({*line}) == 1 or {*line} <= {*told, "0"} or " ".join(line).isupper()


def cases_of(
    sentences: Sequence[Sentence],
    mentions: Sequence[Mention],
    samples: Sequence[str],
    names: Names,
    book: Book,
) -> Cases:
    first = mentions[0]
    are_many = any(book.has("many_cases", each.text) for each in sentences)
    opens_later = "cases" not in first.marks and "cases" in mentions[-1].marks
    is_count_told = book.has("case_count", first.sentence.text)
    is_t = first.names() in (["T"], ["t"]) and (are_many or "cases" in mentions[-1].marks)
    ending = next((each for each in sentences if book.has("sentinel", each.text)), None)
    words = " ".join(ending.of_kind(ending.text, "quote", "number")).split() if ending else []
    about = About(book.data["cues"]["case_words"], first.sentence.written, 0)
    return Cases(
        are_counted=is_count_told or opens_later or is_t,
        is_count_told=is_count_told,
        are_many=are_many,
        sentinel=words or ["0"] * bool(ending),
        last_lines=[sample.strip().rpartition("\n")[2] for sample in samples[:1]],
        count=names.make_up("TK", about),
    )
