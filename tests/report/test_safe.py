import shlex
import subprocess
import unicodedata

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from judge.report.safe import one_line, pasteable, printable, visible
from tests.support import need


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("미로 탈출\t×\n", "미로 탈출\t×\n"),
        ("\x1b]0;title\x07", r"\x1b]0;title\x07"),
        ("\x9b31m\x7f\r", r"\x9b31m\x7f\r"),
        ("a\u202eb\u2066\u2028", r"a\u202eb\u2066\u2028"),
        ("name\udcff\ud800", r"name\xff\ud800"),
        (b"\xff\xc2\x9b\xec\x95\x88", r"\xff\x9b안"),
    ],
)
def test_controls_are_spelt_out(text, shown):
    assert printable(text) == shown


@seed(1)
@settings(max_examples=60, database=None, deadline=None)
@given(st.binary() | st.text(st.characters(exclude_categories=["L"])))
def test_no_control_survives_and_a_second_pass_changes_nothing(text):
    shown = one_line(text)
    assert not [c for c in shown if unicodedata.category(c)[0] == "C"]
    assert printable(shown) == shown


def test_look_alike_blanks_are_made_visible():
    assert visible("1\xa02\t3\u3164 안") == r"1\xa02\t3\u3164 안"


def test_a_replay_command_is_one_safe_line_that_means_the_same():
    need("bash")
    words = ["a\u2005b.py", "it's\n$x", "\x1b[2J\u202e", "\udcff.c", "N\nA[N]"]
    command = pasteable(shlex.join(["printf", r"%s\0", *words]))
    assert command == one_line(command)
    printed = subprocess.run(["bash", "-c", command], capture_output=True, check=True).stdout
    assert printed.decode("utf-8", "surrogateescape").split("\0")[:-1] == words
