"""The recipes of docs/cookbook.md, so that tests run exactly what users read."""

import re
import tomllib
from functools import cache
from pathlib import Path

from judge.format.parse import parse_format

ROOT = Path(__file__).parents[2]


def blocks(language):
    """The code block of that language under each heading."""
    sections = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8").split("\n## ")[1:]
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return {section.split("\n")[0]: pattern.search(section)[1] for section in sections}


def recipes():
    """(format, where) by heading."""
    return {name: _keys(text) for name, text in blocks("toml").items()}


def examples():
    """One legal input by heading."""
    return blocks("text")


def bundled():
    """(format, where) by the id of each bundled problem."""
    paths = sorted(ROOT.glob("generators/*/problem.toml"))
    return {path.parent.name: _keys(path.read_text(encoding="utf-8")) for path in paths}


@cache
def parsed(name):
    """The Format of a recipe or a bundled problem."""
    return parse_format(*(recipes() | bundled())[name])


def _keys(text):
    table = tomllib.loads(text)
    return table["format"], table["where"]
