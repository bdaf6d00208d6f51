"""How a function's results are compared, by what its statement says of them."""

import re

from judge.describe.functions.page import FIRST_K, Page
from judge.describe.functions.sentences import book_of
from judge.describe.statement.result import Statement

_WORDS_IN_A_TOPIC = 3


def on_results(page: Page) -> Statement:
    book = book_of(page.site)
    text = "\n".join([*page.story, *page.constraints, page.explanations])
    sentences = re.split(r"(?<=\.) +|\n", text)
    answers = [each.answer or "" for each in page.examples]
    is_free = any(book.has("any_order", each) for each in sentences)
    # A page may list the task's topics, such as "Sorting", among the lines of its story.
    prose = " ".join(line for line in page.story if len(line.split()) > _WORDS_IN_A_TOPIC)
    is_free = is_free or book.has("lists_all", prose)
    mode = "json"
    if any(map(FIRST_K.fullmatch, answers)):
        mode = "first-k,any-order" if is_free else "first-k"
    elif is_free and any(each[:1] == "[" for each in answers):
        has_sets = book.has("sets", prose) and any(it[:2] == "[[" for it in answers)
        mode = "json,any-order-nested" if has_sets else "json,any-order"
    is_object = not is_free and any(each[:1] in ("[", '"') for each in answers)
    cues = ["many_answers", "other_answer"] if is_object else ["many_answers"]
    # Among plain numbers, those that tie are alike.
    if any(each[:2] == "[[" for each in answers) and not book.has("breaks_ties", text):
        cues.append("picks_best")
    many = next((each.strip() for cue in cues for each in sentences if book.has(cue, each)), "")
    return Statement(compare=mode, many_answers=many, determined="nothing" if many else "")
