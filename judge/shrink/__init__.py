"""Making a failing input smaller. It knows a format and a predicate, and nothing of processes.

A descent of small greedy passes comes first. What effort allows then goes to leaving the local
minimum where it stopped.
"""

from judge.format.spec import Format
from judge.format.text import read
from judge.shrink.descent import descend
from judge.shrink.local_minima import escape
from judge.shrink.oracle import Fails, Oracle, Shrunk
from judge.shrink.plain import shrink_text
from judge.shrink.search import Search

__all__ = ["Fails", "Shrunk", "shrink", "shrink_text"]


def shrink(
    format: Format, text: str, fails: Fails, *, effort: int = 6000, seconds: float = 45
) -> Shrunk:
    """The smallest legal failing input found from `text`, which must be legal and fail.

    `effort` is about how many small inputs it may try beyond the descent. The result depends on
    the arguments alone, unless `seconds` runs out.
    """
    search = Search(format, read(format, text), text, Oracle(fails, effort, seconds))
    descend(search)
    minimal = escape(search, effort)
    return Shrunk(search.best.text, search.steps, minimal)
