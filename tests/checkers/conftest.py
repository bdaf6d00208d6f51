from textwrap import dedent

import pytest

from judge.checkers.tools import read_tool
from judge.programs.languages import load_languages
from judge.programs.runner import Runner


@pytest.fixture(scope="session")
def languages():
    return load_languages()


@pytest.fixture
def runner():
    with Runner() as runner:
        yield runner


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def tool(write, languages):
    def tool(role, text, protocol=None, ending="py"):
        return read_tool(write(f"{role}.{ending}", text), role, languages, protocol=protocol)

    return tool
