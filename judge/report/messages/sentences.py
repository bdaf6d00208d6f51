"""Putting a Notice into words.

Each code has one sentence: a template for `str.format`, or a function of the notice's arguments.
An argument that is a Notice itself is worded first.
"""

from collections.abc import Callable

from judge.notices import Notice
from judge.report.messages import (
    cause_notices,
    claim_notices,
    constraint_notices,
    description_notices,
    export_notices,
    loading_notices,
    partial_notices,
    run_notices,
    store_notices,
)

SENTENCES: dict[str, str | Callable[..., str]] = {
    **cause_notices.SENTENCES,
    **claim_notices.SENTENCES,
    **constraint_notices.SENTENCES,
    **description_notices.SENTENCES,
    **export_notices.SENTENCES,
    **loading_notices.SENTENCES,
    **partial_notices.SENTENCES,
    **store_notices.SENTENCES,
    **run_notices.SENTENCES,
}


def word(notice: Notice) -> str:
    sentence = SENTENCES[notice.code]
    arguments = {
        name: word(value) if isinstance(value, Notice) else value
        for name, value in notice.arguments.items()
    }
    return sentence.format(**arguments) if isinstance(sentence, str) else sentence(**arguments)
