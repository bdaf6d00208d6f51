import re
import sys
from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.model import Limits
from judge.programs.build import build
from judge.programs.languages import allowed_limits, language_for, load_languages, missing_toolchain
from judge.programs.runner import Runner
from tests.programs.samples import LANGUAGES, LIMITS, program_of, source_of


def overlaid(folder, text):
    (folder / "languages.toml").write_text(text)
    return load_languages(folder)


@pytest.mark.parametrize(
    ("key", "seconds", "memory_mb"),
    [
        ("c", 2, 256),
        ("cpp", 2, 256),
        ("rust", 2, 272),
        ("go", 4, 768),
        ("java", 5, 528),
        ("kotlin", 5, 528),
        ("python", 8, 544),
        ("pypy", 8, 640),
        ("javascript", 8, 512),
    ],
)
def test_allowances(key, seconds, memory_mb):
    language, limits = LANGUAGES[key], Limits(2, 256)
    assert allowed_limits(language, limits) == Limits(seconds, memory_mb)
    assert allowed_limits(language, limits, exact_time=True) == Limits(2, memory_mb)
    assert allowed_limits(language, limits, exact_memory=True) == Limits(seconds, 256)


def test_a_workspace_adds_a_language(tmp_path):
    text = 'version = 1\n[shell]\nextensions = [".sh"]\nrun = ["sh", "{folder}/{entry}"]'
    program = program_of(tmp_path, "a.sh", "read a b; echo $((a + b))", overlaid(tmp_path, text))
    with Runner() as runner:
        assert runner.run(program, b"1 2\n", LIMITS).stdout == b"3\n"


def test_a_workspace_overrides_single_keys(tmp_path):
    languages = overlaid(tmp_path, 'version = 1\n[pypy]\nextensions = [".py"]\ntime = [1, 0]')
    chosen = language_for(Path("a.py"), languages)
    assert (chosen.key, chosen.time, chosen.run) == ("pypy", (1, 0), LANGUAGES["pypy"].run)


def test_another_runtime_is_not_kept_warm(tmp_path):
    languages = overlaid(tmp_path, 'version = 1\n[python]\nrun = ["python2", "{folder}/{entry}"]')
    assert (LANGUAGES["python"].warm, languages["python"].warm) == ("python", None)


@pytest.mark.parametrize(
    ("platform", "flag"), [("darwin", "-Wl,-stack_size"), ("win32", "-Wl,--stack")]
)
def test_other_systems_set_the_stack_when_linking(platform, flag, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert flag in str(load_languages()["cpp"].choices)
    assert flag not in str(LANGUAGES["cpp"].choices)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[c]", "version = 1"),
        ("version = 1\n[c", "at end of document"),
        ("version = 1\nc = 1", "[c] must be a table"),
        ("version = 1\n[c]\ncompiler = []", "[c]: unknown key `compiler`; did you mean `compile`?"),
        ("version = 1\n[c]\nrun = 'a b'", "`run` must be a list of strings"),
        ("version = 1\n[c]\ntime = [1]", "`time` must be [factor, added]"),
        ("version = 1\n[c]\nmemory = [0, 1]", "`memory` must be [factor, added]"),
        ("version = 1\n[c]\nenv = {'A=B' = ''}", "`env` must be a table of strings"),
        ("version = 1\n[c]\nwarm = 'ruby'", "`warm` must be one of python"),
        ("version = 1\n[c]\nwin32.stack_mb = true", "[c] win32: `stack_mb` must be a number"),
        ("version = 1\n[c]\nrun = ['{exe}']", "cannot use {exe}"),
        ("version = 1\n[d]\nextensions = ['.d']", "[d] needs `run`"),
    ],
)
def test_a_bad_file_gets_one_message(text, message, tmp_path):
    with pytest.raises(UsageError, match=r"languages\.toml.*" + re.escape(message)):
        overlaid(tmp_path, text)


def test_a_missing_toolchain_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert missing_toolchain(LANGUAGES["python"]) is None
    assert missing_toolchain(LANGUAGES["cpp"]).startswith("needs g++: install GCC")
    with pytest.raises(UsageError, match="needs g"):
        build(source_of(tmp_path, "a.cpp", "int main() {}"))
