"""What all the right outputs share, as the words of --compare. Whatever is in doubt is free."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.describe.statement.answers.sizes import Sizes, Solution, sizes_of, terms_of
from judge.describe.statement.answers.verdicts import Verdicts, verdicts_of
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.result import Statement
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentence_texts
from judge.errors import UsageError
from judge.format.cases import case_block, repeated_part
from judge.format.dotted.tex import plain_math
from judge.format.named_values import Named, named_cases
from judge.format.parse import parse_format
from judge.format.spec import Format

_MOST_SENTENCES = 40  # of the Output section; a longer one is not understood
_MOST_SAMPLE = 20_000  # characters; a larger sample is left out
_TALLEST = 3  # lines of a solution
_CONVINCING = 3  # values of a sample that are in another order

Answers = Sequence[tuple[int, str]]  # of the samples, each with its number of test cases


def determined_parts(found: Statement, sections: Sections, book: Book) -> str:
    output, story = ([*sentence_texts(each, book)] for each in (sections.output, sections.story))
    if len(output) > _MOST_SENTENCES:
        return "nothing"
    format = _format_of(found)
    samples = [
        (each.input, each.answer)
        for each in found.samples
        if each.answer and len(each.input) + len(each.answer) <= _MOST_SAMPLE
    ]
    has_cases = _has_cases(sections, format, [input for input, _ in samples], book)
    answers = [(int(input.split()[0]) if has_cases else 1, answer) for input, answer in samples]
    verdicts = verdicts_of(output, answers, book)
    shown = (
        plain_math(line) for b in sections.output if b.kind == "pre" for line in b.text.splitlines()
    )
    text = "\n".join([" ".join(output), *shown])
    sizes = sizes_of(text, _named_samples(format, samples, has_cases), verdicts, book)
    has_first = _opens_with_optimum(output, story, book) and _opens_with_number(
        answers, verdicts, found.tolerance is not None, book.has("several_numbers", text)
    )
    has_count = bool(sizes.solutions) and (has_first or not sizes.uses_first)
    has_count = has_count and not verdicts.has_others
    is_multiset = found.tolerance is None and (
        _lists_all(output, story, book)
        or (has_count and _is_rearranged(sizes.solutions, text, " ".join(story), book))
    )
    parts = {
        f"no={verdicts.no}": verdicts.no,
        f"yes={verdicts.yes}": verdicts.yes,
        "first": has_first,
        f"list={sizes.list_width}": sizes.list_width,
        "count": has_count and not is_multiset and not sizes.list_width,
        "length": has_count and sizes.has_fixed_length,
        "any-order": is_multiset,
    }
    if not (words := [word for word, holds in parts.items() if holds]):
        return "nothing"
    if has_cases:
        words.append(f"cases={_height(text, answers, verdicts, sizes, book)}")
    return ",".join(words)


def _format_of(found: Statement) -> Format | None:
    with suppress(UsageError):  # whoever uses the format reports its mistakes
        return None if found.format is None else parse_format(found.format, found.where)
    return None


def _has_cases(
    sections: Sections, format: Format | None, inputs: Sequence[str], book: Book
) -> bool:
    """Whether the input starts with the number of its test cases."""
    if not all(re.match(r"\s*[0-9]{1,9}[ \t\r]*\n", each) for each in inputs):
        return False
    opening = " ".join([*sentence_texts(sections.input, book)][:2]).lower()
    is_said = book.has("case_count", opening)
    if format is None:
        return is_said and bool(inputs)
    part = repeated_part(format)
    if part is None or part.ending:
        return False
    told = " ".join(block.text for block in (*sections.story, *sections.input, *sections.output))
    is_said = is_said or book.has("query_count", opening)
    return is_said or (case_block(format) is not None and book.has("test_case", told))


def _named_samples(
    format: Format | None, samples: Sequence[tuple[str, str]], has_cases: bool
) -> list[tuple[list[Named], str]]:
    with suppress(UsageError):
        if format:
            named = [(named_cases(format, input, has_cases), answer) for input, answer in samples]
            return [each for each in named if each[0]]
    return []


def _opens_with_optimum(output: Sequence[str], story: Sequence[str], book: Book) -> bool:
    """Whether the first thing to print, after any verdict, is a least or greatest quantity."""
    if book.has("need_not_optimise", " ".join([*story, *output])):
        return False
    text = book.pattern("printed_literal").sub(" ", " ".join(output))
    if (start := book.pattern("prints_something").search(text)) is None:
        return False
    if book.pattern("prints_optimum").match(text, start.start()):
        return True
    # "Print the number of moves" is determined if the story asks for the least number of moves.
    counted = book.pattern("prints_count").match(text, start.start())
    asked = (m["noun"] for each in story for m in book.pattern("asks_optimum").finditer(each))
    return counted is not None and any(noun in counted["nouns"].split() for noun in asked)


def _opens_with_number(
    answers: Answers, verdicts: Verdicts, has_tolerance: bool, shares_line: bool
) -> bool:
    """Whether the samples agree. A real number can be compared only within a stated error."""
    number = r"-?\d+(\.\d+)?(e[-+]?\d+)?" if has_tolerance else r"-?\d+"
    opening = rf"\s*(case #?\d+:\s*)?({re.escape(verdicts.no or '#')}\s|"
    opening += rf"({re.escape(verdicts.yes)})?\s*{number}(\s*\n|{' ' if shares_line else '$'}))"
    return all(re.match(opening, answer, re.IGNORECASE) for _, answer in answers)


def _lists_all(output: Sequence[str], story: Sequence[str], book: Book) -> bool:
    """Whether everything of some kind is asked for, so that only the order is free."""
    text = " ".join(output)
    has_choice = book.has("more_than_order", text) or any(
        book.has("asks_to_choose", each.lower()) for each in story
    )
    return book.has("prints_all", text) and book.has("any_order", text) and not has_choice


def _is_rearranged(solutions: Sequence[Solution], output: str, story: str, book: Book) -> bool:
    """Whether a solution is a permutation of 1 to n, or of an array of the input."""
    shared = set.intersection(*({*_rearranged_from(each)} for each in solutions))
    if "" in shared and book.has("prints_one_to_n", output):
        return True
    if max(len(each.values) for each in solutions) < _CONVINCING:
        return False
    if "" in shared and book.has("prints_permutation", output):
        return True
    return bool(shared - {""}) and book.has("rearranges", f"{story} {output}")


def _rearranged_from(solution: Solution) -> Iterator[str]:
    """The names of the arrays with the same values; an empty one stands for 1 to n."""
    arrays = solution.input | {"": [*range(1, len(solution.values) + 1)]}
    for name, array in arrays.items():
        if isinstance(array, list) and sorted(map(str, array)) == sorted(solution.values):
            yield name


def _height(text: str, answers: Answers, verdicts: Verdicts, sizes: Sizes, book: Book) -> int:
    """How many lines each solution takes. 1 is always safe, as it is checked on each answer."""
    per_case = book.pattern("line_for_each_case")
    terms = (each for each in terms_of(text, book) if not per_case.fullmatch(" ".join(each)))
    if sizes.list_width or verdicts.yes or any(t.unit == "lines" and t.names for t in terms):
        return 1
    counts = []
    for cases, answer in answers:
        lines = [line.strip().lower() for line in answer.splitlines() if line.strip()]
        noes = lines.count(verdicts.no.lower())
        counts.append((len(lines) - noes, cases - noes))
    if sum(solved for _, solved in counts) < 2 or not book.has("second_line", text):
        return 1
    fitting = (h for h in range(2, _TALLEST + 1) if all(n == h * solved for n, solved in counts))
    return next(fitting, 1)
