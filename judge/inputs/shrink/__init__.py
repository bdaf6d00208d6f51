"""Making a failing input smaller. It knows a format and a predicate, and nothing of processes.

A descent of small greedy passes comes first. What effort allows then goes to leaving the local
minimum where it stopped.
"""

from judge.inputs.shrink.descent import descend
from judge.inputs.shrink.escape import escape
from judge.inputs.shrink.oracle import Fails, Oracle, Shrunk
from judge.inputs.shrink.plain import shrink_text
from judge.inputs.shrink.search import Search
from judge.inputs.spec import Format
from judge.inputs.text import read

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
