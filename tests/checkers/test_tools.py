import pytest

from judge.checkers import protocols
from judge.checkers.kinds import Comparison
from judge.checkers.tools import TrimmedChecker, build_helper, check, read_helper, validate
from judge.errors import ProblemFailure, UsageError
from judge.model import Limits
from judge.values import replace
from tests.support import need

# Each accepts any divisor of the input that is as long as the answer.
PYTHON_CHECKER = """
    def check(input, output, answer):
        if int(input) % int(output) or len(output.split()[0]) != len(answer.split()[0]):
            return "no divisor"
"""
TESTLIB_CHECKER = """
    import sys
    n, got, wanted = (open(name).read().strip() for name in sys.argv[1:4])
    if int(n) % int(got) or len(got) != len(wanted):
        sys.exit("wrong answer no divisor")
"""
KATTIS_CHECKER = """
    import sys
    n, wanted = (open(name).read().strip() for name in sys.argv[1:3])
    got = input()
    if int(n) % int(got) or len(got) != len(wanted):
        with open(sys.argv[3] + "judgemessage.txt", "w") as file:
            file.write("no divisor\\n")
        sys.exit(43)
    sys.exit(42)
"""
SEGFAULT = "import os, signal\nos.kill(os.getpid(), signal.SIGSEGV)\n"


@pytest.mark.parametrize(
    ("text", "protocol"),
    [(PYTHON_CHECKER, None), (TESTLIB_CHECKER, "testlib"), (KATTIS_CHECKER, None)],
    ids=["python", "testlib", "kattis"],
)
def test_each_protocol_gets_its_files_in_the_right_order(tool, runner, text, protocol):
    checker = tool("checker", text, protocol)
    assert check(checker, runner, b"12\n", b"3\n", b"5\n").verdict == "AC"
    result = check(checker, runner, b"12\n", b"5\n", b"3\n")
    assert (result.verdict, result.reason) == ("WA", "no divisor")


def test_a_comparison_is_a_checker_too(runner):
    assert check(Comparison(), runner, b"", b"1\n2", b"1 2").verdict == "PE"


def test_testlib_presentation_error(tool, runner):
    checker = tool("checker", "raise SystemExit(2)", "testlib")
    assert check(checker, runner, b"", b"", b"").verdict == "PE"


def test_arguments_follow_the_files(tool, runner):
    checker = tool("checker", "import sys\nsys.exit(42 if sys.argv[4:] == ['a b', 'c'] else 43)")
    assert check(replace(checker, args=("a b", "c")), runner, b"", b"", b"").verdict == "AC"


def test_a_trimmed_checker_sees_no_trailing_blanks(tool, runner):
    text = "import sys\nsys.exit(open(sys.argv[2]).read() != '1\\n2')"
    checker = TrimmedChecker(tool("checker", text, "testlib").source, "testlib")
    assert check(checker, runner, b"", b"1 \n2\n\n", b"").verdict == "AC"


@pytest.mark.parametrize(
    ("text", "protocol", "message"),
    [
        ("1 / 0", "testlib", "failed: .*ZeroDivisionError"),
        ("1 / 0", "kattis", "failed: .*ZeroDivisionError"),
        (SEGFAULT, "testlib", "failed: "),
        ("raise SystemExit(3)", "testlib", "fault in itself or in the answer"),
        ("raise SystemExit(7)", "testlib", "score"),
        ("import sys; sys.stderr.write('partially correct (0) x')", "testlib", "score"),
        ("raise SystemExit(42)", "testlib", "exited with 42, which is no verdict"),
        ("pass", "kattis", "exited with 0, which is no verdict"),
        ("def check(i, o, a): return int(o)", None, "checker.py:1:1: ValueError"),
        ("def check(i, o, a): return 0", None, "returned 0"),
        ("def check(i, o, a): return ''", None, "returned ''"),
        ("def check(output, answer): pass", None, "TypeError"),
    ],
)
def test_a_broken_checker_gives_no_verdict(tool, runner, text, protocol, message):
    with pytest.raises(ProblemFailure, match=message) as failure:
        check(tool("checker", text, protocol), runner, b"in\n", b"x\n", b"y\n")
    assert failure.value.input == b"in\n"


def test_a_checker_that_hangs_gives_no_verdict(tool, runner, monkeypatch):
    monkeypatch.setattr(protocols, "TOOL_LIMITS", Limits(0.2, 256))
    checker = tool("checker", "import time\nwhile time.process_time() < 5: pass", "testlib")
    with pytest.raises(ProblemFailure, match="failed"):
        check(checker, runner, b"", b"", b"")


@pytest.mark.parametrize(
    ("text", "protocol", "rejection"),
    [
        ("def validate(input): return int(input) < 5 or 'too big'", None, "too big"),
        ("def validate(input): return int(input) < 5", "kattis", "rejected by validator.py"),
        ("if int(input()) > 5: raise SystemExit('FAIL too big')", "testlib", "too big"),
        ("assert int(input()) < 5, 'too big'\nexit(42)", None, "too big"),
        ("exit(42 if int(input()) < 5 else 43)", None, "exited with 43"),
    ],
)
def test_validators(tool, runner, text, protocol, rejection):
    validator = tool("validator", text, protocol)
    assert validate(validator, runner, b"1\n") is None
    assert rejection in validate(validator, runner, b"9\n")


@pytest.mark.parametrize(
    ("text", "protocol"),
    [
        (SEGFAULT, "kattis"),
        ("import not_a_module", "kattis"),
        ("pass", "kattis"),
        ("exit(42)", "testlib"),
        ("def validate(input): return undefined", None),
    ],
)
def test_a_broken_validator_rejects_nothing(tool, runner, text, protocol):
    with pytest.raises(ProblemFailure, match=r"validator\.py"):
        validate(tool("validator", text, protocol), runner, b"1\n")


def test_a_failed_assert_in_c_is_a_rejection(tool, runner):
    need("gcc")
    text = "#include <assert.h>\n#include <stdio.h>\n"
    text += "int main(void) { assert(getchar() == '1'); return 42; }"
    validator = tool("validator", text, ending="c")
    assert validate(validator, runner, b"1\n") is None
    assert "getchar() == '1'" in validate(validator, runner, b"2\n")


@pytest.mark.parametrize(
    ("text", "ending", "protocol"),
    [
        (
            "def check(a, b, c): pass\nif __name__ == '__main__':\n    exit(check(1, 2, 3))",
            "py",
            "python",
        ),
        ("import sys\ndef check(): pass\ncheck()\nsys.exit(42)", "py", "kattis"),
        ('#include "testlib.h"\nint main() { return 42; }', "cpp", "testlib"),
        ("const int EXIT_AC = 42;", "cpp", "kattis"),
        ("#define AC 42", "c", "kattis"),
        ("class A { void f() { System.exit(42); } }", "java", "kattis"),
    ],
)
def test_the_protocol_is_told_from_the_source(tool, write, text, ending, protocol):
    write("testlib.h", "")
    assert tool("checker", text, ending=ending).protocol == protocol


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("int main() { int seed = 42; return 0; }", "cpp"),
        (TESTLIB_CHECKER, "py"),
        ("import sys\ndef check(a, b, c): sys.exit(a != b)\ncheck(*sys.argv[1:])", "py"),
    ],
)
def test_an_unclear_protocol_is_asked_for(tool, text, ending):
    with pytest.raises(UsageError, match="--protocol"):
        tool("checker", text, ending=ending)


def test_an_unknown_protocol_is_refused(tool):
    with pytest.raises(UsageError, match="unknown protocol 'cms'"):
        tool("checker", "pass", "cms")


def test_local_headers_travel_with_a_helper(write, languages, runner):
    need("g++")
    write("third_party/testlib/testlib.h", "#pragma once\n#define A 1\n")
    write("shared/util.h", '#pragma once\n#include <testlib.h>\n#include "more.cpp"\n')
    write("shared/more.cpp", "int b() { return 2; }\n")
    write("p/util.h", "#define C 3\n")
    text = '#include "../shared/util.h"\n#include "util.h"\n#include "stdio.h"\n'
    path = write("p/gen.cpp", text + 'int main() { printf("%d%d%d", A, b(), C); }')
    program = build_helper(read_helper(path, languages))
    assert runner.run(program, b"", Limits(5, 256)).stdout == b"123"


def test_local_modules_travel_with_a_helper(write, languages, runner):
    write("a.py", "from b import x\n")
    write("b.py", "x = 5\n")
    source = read_helper(write("gen.py", "import sys, a\nsys.stdout.write(str(a.x))\n"), languages)
    assert runner.run(build_helper(source), b"", Limits(5, 256)).stdout == b"5"


def test_the_testlib_option_wins(write, languages):
    write("testlib.h", "// beside\n")
    chosen = write("elsewhere/testlib.h", "// chosen\n")
    path = write("gen.cpp", '#include "testlib.h"\n')
    for option in (chosen, chosen.parent):
        source = read_helper(path, languages, testlib=option)
        assert source.companions == (("testlib.h", b"// chosen\n"),)
    with pytest.raises(UsageError, match="--testlib: there is no"):
        read_helper(path, languages, testlib=chosen.with_name("absent.h"))


def test_a_helper_that_does_not_compile(write, languages):
    with pytest.raises(ProblemFailure, match=r"gen\.py does not compile"):
        build_helper(read_helper(write("gen.py", "def (\n"), languages))
