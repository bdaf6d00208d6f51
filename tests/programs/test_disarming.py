"""An edited program cannot reach the user's files, even where nothing confines it."""

import pytest

from judge.programs.build import build
from judge.programs.file_io.path_guard import hazardous_line, without_outside_paths
from judge.programs.runner import Runner
from judge.values import replace
from tests.programs.samples import LIMITS, program_of, source_of

JAVA = "class A { public static void main(String[] a) throws Exception { %s } }"
HARMFUL = [
    ("a.py", "import pathlib\npathlib.Path('''PATH''').write_text('')"),
    ("a.py", "import os\nfolder = r'FOLDER'\nos.remove(os.path.join(folder, 'kept.txt'))"),
    ("a.py", "open('../../../../../../../../..PATH', 'w')"),
    ("a.c", '#include <stdio.h>\nint main(void) { freopen("PATH", "w", stdout); }'),
    ("a.cpp", '#include <fstream>\n#define TO "PATH"\nint main() { std::ofstream out(TO); }'),
    ("A.java", JAVA % 'new java.io.PrintWriter("PATH").close();'),
    ("a.js", "require('fs').rmSync(`PATH`);"),
]


@pytest.fixture(autouse=True)
def unconfined(monkeypatch):
    monkeypatch.setenv("JUDGE_BACKEND", "portable")


@pytest.mark.parametrize(("name", "text"), HARMFUL)
def test_a_path_that_leaves_the_folder_is_blanked(name, text, tmp_path):
    (kept := tmp_path / "kept.txt").write_text("precious")
    text = text.replace("PATH", str(kept)).replace("FOLDER", str(tmp_path))
    program = program_of(tmp_path, name, text)
    assert hazardous_line(program.source) is None
    with Runner() as runner:
        runner.run(
            build(replace(program.source, text=without_outside_paths(program.source, text))),
            b"",
            LIMITS,
        )
        assert kept.read_text() == "precious"
        runner.run(program, b"", LIMITS)
        assert not kept.exists() or kept.read_text() == ""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "print(open('../input.txt').read() == '/', file=open('output.txt', 'w'))"),
        ("a.js", "require('fs').readFileSync(local ? __dirname + '/in.txt' : '/dev/stdin');"),
        ("a.cpp", 'int main() { puts("/usr/bin"); system("pause"); }'),
    ],
)
def test_what_stays_in_the_folder_is_unchanged(name, text, tmp_path):
    assert without_outside_paths(source_of(tmp_path, name, text), text) == text


@pytest.mark.parametrize(
    ("name", "text", "is_refused"),
    [
        ("a.py", "import os\nopen(os.path.expanduser('~') + name, 'w')", True),
        ("a.py", "import os\nopen(os.path.join('..', '..', name), 'w')", True),
        ("a.cpp", '#include <cstdlib>\nint main() { system("rm out.txt"); }', True),
        ("A.java", "\n" + JAVA % 'new File(System.getProperty("user.home"), "a").delete();', True),
        ("a.cpp", '#include <cstdlib>\nint main() { system("pause"); }', False),
        ("a.py", "import os\nif input() == '/' or os.getenv('LOCAL'): print('..#')", False),
    ],
)
def test_other_ways_out_are_refused(name, text, is_refused, tmp_path):
    assert hazardous_line(source_of(tmp_path, name, text)) == (f"{name}:2" if is_refused else None)
