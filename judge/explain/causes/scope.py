"""Which failures the causes are looked for."""

from judge.model import OVER_LIMIT
from judge.notices import Notice
from judge.programs.file_io.path_guard import hazardous_line
from judge.programs.languages import Language
from judge.programs.sources import Source
from judge.results import Failure

LARGEST_INPUT = 20_000  # bytes; a larger one is too slow to be run thousands of times
_EDITED_FAMILIES = ("python", "c", "java", "javascript")


def has_edits(language: Language) -> bool:
    return language.family in _EDITED_FAMILIES and language.key != "typescript"


def obstacle_to_edits(source: Source, failure: Failure) -> Notice | None:
    if not has_edits(source.language):
        return Notice("why: other language", language=source.language.name)
    if failure.conflict:
        return Notice("why: no answer")
    if failure.nondeterministic:
        return Notice("why: not deterministic")
    if failure.result.verdict in OVER_LIMIT and len(failure.input) > LARGEST_INPUT:
        return Notice("why: over a limit")
    if place := hazardous_line(source):
        return Notice("why: not confined", place=place)
    return None
