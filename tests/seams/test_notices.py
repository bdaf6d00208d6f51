"""Every Notice that the code can make has one sentence, which takes exactly its arguments."""

import ast
import inspect
import pkgutil
from collections import Counter
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import judge
from judge.notices import Notice
from judge.report import messages
from judge.report.messages.sentences import SENTENCES, word

PACKAGE = Path(judge.__file__).parent


def notice_calls():
    """Each `Notice(...)` in the package, with its place."""
    for path in sorted(PACKAGE.rglob("*.py")):
        source = path.read_text("utf-8")
        if "Notice" not in source:
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Notice":
                yield f"{path.relative_to(PACKAGE)}:{node.lineno}", node


CALLS = list(notice_calls())


def code_of(call):
    """None unless it is the only positional argument, and a literal."""
    match call.args:
        case [ast.Constant(str(code))]:
            return code
    return None


def arguments_of(sentence):
    if callable(sentence):
        return set(inspect.signature(sentence).parameters)
    names = set()
    for _, field, specification, _ in Formatter().parse(sentence):
        if field is not None:
            names |= {field.split(".")[0].split("[")[0], *arguments_of(specification)}
    return names


def test_every_code_is_a_literal_with_a_sentence():
    assert [place for place, call in CALLS if code_of(call) not in SENTENCES] == []


def test_every_notice_has_exactly_the_arguments_of_its_sentence():
    known = [(place, call) for place, call in CALLS if code_of(call) in SENTENCES]
    given = [(place, {keyword.arg for keyword in call.keywords}) for place, call in known]
    assert given == [(place, arguments_of(SENTENCES[code_of(call)])) for place, call in known]


def test_no_sentence_is_unused():
    assert SENTENCES.keys() - {code_of(call) for _, call in CALLS} == set()


def test_every_code_is_written_once_in_a_catalogue_that_is_used():
    written = Counter()
    for module in pkgutil.iter_modules(messages.__path__):
        if module.name.endswith("_notices"):
            catalogue = import_module(f"{messages.__name__}.{module.name}")
            written.update(catalogue.SENTENCES.keys())
    assert written == Counter(SENTENCES.keys())


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("no {{fields}}", set()),
        ("{path.name} has {sizes[0]:{width},} and {path!r}", {"path", "sizes", "width"}),
        (lambda name, cases: "", {"name", "cases"}),
    ],
)
def test_the_arguments_of_a_sentence_are_found(sentence, expected):
    assert arguments_of(sentence) == expected


def test_an_argument_is_worded_first_and_never_read_as_a_template(monkeypatch):
    monkeypatch.setitem(SENTENCES, "outer", "{name}: {inner}")
    monkeypatch.setitem(SENTENCES, "inner", lambda cases: f"{cases:,} cases")
    notice = Notice("outer", name="{0}.py", inner=Notice("inner", cases=1200))
    assert word(notice) == "{0}.py: 1,200 cases"
