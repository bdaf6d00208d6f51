"""The entries of `unread` that are not the statement's own words.

They are stored as text in a problem.toml, so they are recognised by their wording.
"""

import re

LOST_FORMULAS = "this copy has lost its formulas: save the page from the browser, and pass that"


def guessed_layout(format: str, witness: str) -> str:
    return f"the layout `{format}` is a guess from {witness}"


def is_guessed_layout(entry: str) -> bool:
    return re.match(r"the layout `.*` is a guess", entry) is not None
