import pickle
import re

import pytest

from judge.errors import UsageError
from judge.model import MAX_SOURCE_BYTES, Verdict
from judge.programs.build import build
from judge.programs.runner import Runner
from judge.programs.sources import declared_verdicts, portability_notes, read_source
from judge.report.messages.sentences import word
from tests.programs.samples import LANGUAGES, LIMITS, program_of, source_of
from tests.support import need

PYTHON = "import random\n# 미로 탈출\nprint('답', random.randint(3, 3))\n"
CPP = '#include <cstdio>\n// 미로 탈출\nint main() { puts("답 3"); }\n'
MAIN = "public static void main(String[] a) { System.out.println(%s); }"
JS_READ = "process.stdout.write(require('fs').readFileSync(%s));"


def output_of(program, input=b"1 2\n"):
    with Runner() as runner:
        run = runner.run(program, input, LIMITS)
    assert run.exit_code == 0, run.stderr
    return run.stdout.decode()


@pytest.mark.parametrize(
    "name",
    ["미로\u2005탈출.py", 'it\'s "x" $(id);&.py', "-rf.py", "random.py", "A.PY", "-o $HOME.CC"],
)
def test_any_file_name(name, tmp_path):
    program = program_of(tmp_path, name, CPP if name.endswith(".CC") else PYTHON)
    assert output_of(program) == "답 3\n"
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.py", PYTHON), ("a.py", f"# coding: cp949\n{PYTHON}"), ("a.cpp", CPP)]
)
def test_any_encoding_with_crlf(name, text, encoding, tmp_path):
    content = text.replace("\n", "\r\n").encode(encoding)
    assert output_of(program_of(tmp_path, name, content)) == "답 3\n"
    assert (tmp_path / name).read_bytes() == content


@pytest.mark.parametrize(
    ("name", "text", "notes"),
    [
        (
            "14923.java",
            "package 백준.gold;\n// public class Main {\n"
            f"class Other {{ {MAIN % 0} }}\npublic final class 미로탈출 {{ {MAIN % 3} }}",
            ["package", "미로탈출"],
        ),
        (
            "x.java",
            f"class First {{ {MAIN % 0} }}\n"
            f"class Main {{ static long big = 1L << 40; public class Inner {{}} {MAIN % 3} }}",
            [],
        ),
        (
            "Main.java",
            f"\ufeffpublic class Main {{ static class Real {{ {MAIN % 3} }} }}",
            ["BOM"],
        ),
    ],
)
def test_java_as_people_keep_it(name, text, notes, tmp_path):
    program = program_of(tmp_path, name, text)
    assert output_of(program) == "3\n"
    found = map(word, portability_notes(program.source))
    assert all(part in note for part, note in zip(notes, found, strict=True))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "import sys\nsys.stdin = open('input.txt')\nprint(input())"),
        ("a.py", "print(open('./src/예제.txt').read(), end='')"),
        ("a.py", "print(open('../input.txt').read(), end='')"),
        ("a.py", r"print(open('C:\\Users\\me\\1.in').read(), end='')"),
        ("a.py", "import os\nprint(open(os.path.dirname(__file__) + '/in.txt').read(), end='')"),
        (
            "a.py",
            "import os, sys\nif os.path.exists('input.txt'):\n"
            "    sys.stdin, sys.stdout = open('input.txt'), open('output.txt', 'w')\n"
            "print(input())",
        ),
        ("a.py", "open('log.txt', 'w').write('debug')\nprint(input())"),
        ("a.js", JS_READ % "'dev/stdin'"),
        ("a.js", JS_READ % "'./test.txt'"),
        ("a.js", JS_READ % "`${__dirname}/input.txt`"),
        (
            "a.c",
            '#include <stdio.h>\nint main(void) { char s[9]; freopen("x.in", "r", stdin);\n'
            'freopen("x.out", "w", stdout); fputs(fgets(s, 9, stdin), stdout); return 0; }',
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) throws Exception {\n"
            'new java.io.FileInputStream("res/input.txt").transferTo(System.out); } }',
        ),
    ],
)
def test_local_files_lead_to_the_case(name, text, tmp_path, monkeypatch):
    for backend in ("portable", "linux"):
        monkeypatch.setenv("JUDGE_BACKEND", backend)
        assert output_of(program_of(tmp_path, name, text)) == "1 2\n"


def test_only_mentioned_files_are_made(tmp_path):
    text = "import os\n# open('input.txt')\nopen(0)\nprint(os.listdir())"
    assert output_of(program_of(tmp_path, "a.py", text)) == "[]\n"


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        ("a.py", "import sys\nsys.stdin = open('input.txt')", "line 2 reads input.txt"),
        ("a.py", "if __name__ == '__main__':\n    open('in.txt')", "line 2 reads in.txt"),
        ("a.py", "open('/home/me/input.txt')", "reads /home/me/input.txt"),
        ("a.cpp", 'int main() {\n  freopen("output.txt", "w", stdout);\n}', "writes output.txt"),
        ("a.py", "# 미로".encode("cp949"), "CP949"),
        ("a.cpp", "int main() {}".encode("utf-16"), "UTF-16"),
        ("a.kt", "package boj\nfun main() {}", "package"),
        ("a.py", "# sys.stdin = open('input.txt')\nopen(0)", None),
        ("a.py", "try:\n    f = open('input.txt')\nexcept OSError:\n    f = open(0)", None),
        ("a.py", "# coding: cp949\n# 미로".encode("cp949"), None),
        ("a.py", "print('input.txt')", None),
        ("a.js", JS_READ % "process.platform === 'linux' ? '/dev/stdin' : 'input.txt'", None),
        ("a.js", JS_READ % "'./dev/stdin'", None),
        ("a.cpp", '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif', None),
        ("a.cpp", '#ifdef LOCAL\nfreopen("input.txt", "r", stdin);\n#endif', None),
        ("a.cpp", 'int n = 1\'000; /* freopen("input.txt", "r", stdin); */', None),
        ("a.cpp", "// 미로".encode("cp949"), None),
        ("a.java", "/*\npackage a;\n*/ public class Main {}", None),
    ],
)
def test_portability_notes(name, text, note, tmp_path):
    notes = portability_notes(source_of(tmp_path, name, text))
    assert [note in word(each) for each in notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "x = '\u00a0'  # \u00a0\nif x:\n\u00a0\u00a0print(x)"),
        ("a.c", "// \u00a0\nint main(void) {\n\u00a0return 0; }"),
    ],
)
def test_no_break_space_is_named(name, text, tmp_path):
    source = source_of(tmp_path, name, text)
    need(*source.language.tools)
    assert re.search(
        r":3:\d+: error: an invisible no-break space \(U\+00A0\)", build(source).message
    )


@pytest.mark.parametrize(
    ("header", "verdicts"),
    [
        ("# plain", "AC"),
        ("# judge: expect WA", "WA"),
        ("/* judge: expect WA|TLE */", "WA TLE"),
        ("# Judge: expect tle | RTE because it recurses", "TLE RE"),
        ('"""Idea.\n\njudge: expect TLE or MLE\n"""', "TLE MLE"),
    ],
)
def test_declared_verdicts(header, verdicts, tmp_path):
    declared = declared_verdicts(source_of(tmp_path, "a.py", header))
    assert declared == {Verdict(word) for word in verdicts.split()}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.py", "\n# judge: expect WRONG", "a.py:2: unknown verdict 'WRONG'"),
        ("a.py", "# judge: language cobol", "a.py:1: unknown language 'cobol'"),
        ("a.xyz", "", "unknown extension .xyz"),
        ("a.py", "#" * (MAX_SOURCE_BYTES + 1), "larger than 4 MB"),
    ],
    ids=["verdict", "language", "extension", "size"],
)
def test_mistakes_get_one_message(name, content, message, tmp_path):
    with pytest.raises(UsageError, match=re.escape(message)):
        declared_verdicts(source_of(tmp_path, name, content))


def test_missing_file(tmp_path):
    with pytest.raises(UsageError, match=r"cannot read .*gone\.py"):
        read_source(tmp_path / "gone.py", LANGUAGES)


def test_a_source_travels_without_its_file(tmp_path):
    source = source_of(tmp_path, "a.py", "import b", companions=[("b.py", b"print(3)")])
    source.path.unlink()
    copy = pickle.loads(pickle.dumps(source))
    assert {copy} == {source}
    assert output_of(build(copy)) == "3\n"
