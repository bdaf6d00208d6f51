"""Imported by the process that `preloaded` forks: it does once what every command would repeat."""

import importlib
import re

from judge.cli.main import make_app
from judge.describe.statement.read import read_statement
from judge.format.parse import parse_format
from judge.programs.languages import load_languages
from judge.storage import decode
from tests.describe.statements import KOREAN, SECTIONS

vars(re)["_MAXCACHE"] = 5000
for name in (
    "jinja2",
    "pygal",
    "tabulate",
    "tomlkit",
    "tree_sitter",
    "yaml",
    "tests.cli.preloaded",
):
    importlib.import_module(name)
make_app()
load_languages()
decode("미로".encode())
parse_format("N M; A[N]; [M] u v", "1 <= N, M <= 10^5; -9 <= A <= 9; 1 <= u, v <= N")
read_statement(KOREAN)
read_statement(SECTIONS)
