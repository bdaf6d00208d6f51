"""Writing a problem's description as TOML, for --description or as a problem.toml."""

from collections.abc import Iterator, Sequence

import tomlkit
from tomlkit.items import Item

from judge.checkers.compare import mode_name
from judge.checkers.kinds import Comparison, Partial, Tool
from judge.problems.assemble import Assembled
from judge.problems.loaders.settings import VERSION
from judge.problems.problem import CaseFile, Problem
from judge.programs.sites.profiles import NO_SITE, site_at
from judge.values import replace

_NO_FORMAT = """\
# The input's layout could not be told. Describe it, line by line, and its constraints:
# format = "N; A[N]"
# where = "1 <= N <= 100000; 1 <= A <= 10^9"
"""
_UNREAD = """\
# Conditions that `where` lacks, so that inputs may break them. Each is listed with every
# counterexample until you delete it here.
"""
_ASSUMED = "# The lines of `where` that are guesses. Correct them there, or delete them here.\n"
_INCOMPLETE = "# `where` may leave out legal inputs. If it allows them all, delete this key.\n"
_EXPLAINED = "# These words were taken to explain a value, and not to constrain it:\n"
_MANY_ANSWERS = """\
# Without a checker, only the parts that `compare` names are compared.
# If the answer is unique, delete both keys.
"""
_INTERACTIVE = "# Judging needs an interactor, and `format` must describe the input that it gets.\n"


def description_text(assembled: Assembled, with_samples: bool, **programs: object) -> str:
    """Samples that have files are never copied into it. `programs` are keys that name files."""
    problem = assembled.problem
    if programs:  # then it need not say that they are wanted
        checker = Comparison() if isinstance(problem.checker, Tool) else problem.checker
        problem = replace(problem, checker=checker, validators=(), interactor=None)
    seconds, memory_mb = assembled.stated_limits
    head = _keys(
        version=VERSION,
        title=problem.title or None,
        url=problem.url or None,
        site=_site(problem),
        time_limit=seconds,
        exact_time=(problem.exact_time and assembled.flags.time_limit is None) or None,
        memory_limit=memory_mb and (int(memory_mb) if memory_mb % 1 == 0 else memory_mb),
        input_file=problem.files.input or None,
        output_file=problem.files.output or None,
        compare=_mode(problem),
        tolerance=problem.tolerance,
        **programs,
    )
    parts = [head, *_input_parts(problem), *_judging_parts(problem)]
    if with_samples and (samples := _samples(problem.samples)):
        parts.append(samples)
    return "".join(map(_escaped, "\n".join(parts)))


def _escaped(character: str) -> str:
    """TOML lets a string hold a control above ASCII raw, and a terminal would obey it.

    Only a comment or a string in double quotes has one here, so an escape changes no value.
    """
    code = ord(character)
    if character.isprintable() or character == "\n" or 0xD800 <= code <= 0xDFFF:
        return character
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _site(problem: Problem) -> str | None:
    """The site's name. None where the url tells it."""
    if problem.site == site_at(problem.url):
        return None
    return problem.site.key if problem.site else NO_SITE


def _mode(problem: Problem) -> str | None:
    """The comparison's name.

    None where it is implied: the site's, lines, or float beside a tolerance.
    """
    checker = problem.checker
    if isinstance(checker, Partial):
        return mode_name(checker)
    if problem.site and not problem.is_imported:
        return problem.compare or None
    if problem.lacks_checker or problem.lacks_interactor:  # `compare` would say that none is needed
        return None
    name = mode_name(checker) if isinstance(checker, Comparison) else None
    return None if name in ("lines", "float") else name


def _input_parts(problem: Problem) -> Iterator[str]:
    format, said = problem.format, problem.doubts
    yield _keys(format=_block(format.text), where=_block(format.where)) if format else _NO_FORMAT
    # A description names no program, so the rules that only a validator knows would be lost.
    told = problem.describer if problem.derived and not problem.derived.falls_short else None
    checks = (f"The input must pass {v.source.name}." for v in problem.validators if v != told)
    if unread := (*said.unread, *checks):
        yield _UNREAD + _keys(unread=_list([*map(_quoted, unread)]))
    if said.assumed:
        yield _ASSUMED + _keys(assumed=_list([*map(_quoted, said.assumed)]))
    if format and problem.provenance.is_narrowed:
        yield _INCOMPLETE + _keys(incomplete=True)
    if explanations := problem.provenance.explanations:
        yield _EXPLAINED + "".join(f"#   {' '.join(each.split())}\n" for each in explanations)


def _judging_parts(problem: Problem) -> Iterator[str]:
    """A description names no program, so it says that one is needed."""
    if problem.needs_interactor:
        yield _INTERACTIVE + _keys(interactive=True)
    sentence = problem.needs.many_answers
    if not sentence and isinstance(problem.checker, Tool):
        sentence = f"The problem's outputs are judged by {problem.checker.source.name}."
    if sentence:
        yield _MANY_ANSWERS + _keys(many_answers=_quoted(sentence))


def _samples(samples: Sequence[CaseFile]) -> str:
    tables = []
    for input, answer in (each.written for each in samples if each.written):
        tables.append(table := tomlkit.inline_table())
        table.update({"input": input} if answer is None else {"input": input, "answer": answer})
    return _keys(samples=_list(tables)) if tables else ""


def _keys(**values: object) -> str:
    return tomlkit.dumps({key: value for key, value in values.items() if value is not None})


def _list(items: Sequence[Item]) -> Item:
    array = tomlkit.array()
    array.extend(items)
    return array.multiline(True)


def _quoted(text: str) -> Item:
    """Literal where that spares an escape, as an alphabet's quotes and TeX are easier to edit."""
    spares = ('"' in text or "\\" in text) and "'" not in text and text.isprintable()
    return tomlkit.string(text, literal=spares)


def _block(text: str) -> Item:
    """Between triple quotes, each on a line of its own."""
    lines = [line.rstrip() for line in text.strip().splitlines()]
    if "'''" in text or not all(map(str.isprintable, lines)):
        return tomlkit.string(text)
    return tomlkit.value("\n".join(["'''", *lines, "'''"]))
