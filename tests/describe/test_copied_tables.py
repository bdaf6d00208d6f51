"""Text copied from Kattis: each input runs into its output, and MathJax 3 leaves no formula."""

from judge.describe.reads.source import steps_of
from judge.describe.statement.read import read_statement
from judge.describe.statement.result import Sample

SAMPLES = (
    "Output\nPrint the sum.\n\nSample Input 1\tSample Output 1\n2\n3 4\n7\n"
    "Sample Input 2\tSample Output 2\n1\n5\n5\n"
)
PARTED = (Sample("2\n3 4\n", "7\n"), Sample("1\n5\n", "5\n"))
WHOLE = (
    "Input\nThe first line contains an integer n (1≤n≤50). "
    "The second line contains n integers a_i (1≤a_i≤99).\n"
)
LOST = (
    "Input\nThe first line contains an integer \n (\n). "
    "The second line contains \n integers \n (\n).\n"
)
READS = steps_of("n = int(input())\na = list(map(int, input().split()))\n", "python")


def test_the_layout_parts_an_input_from_its_output():
    assert read_statement(WHOLE + SAMPLES).samples == PARTED
    assert read_statement(LOST + SAMPLES, format="N; A[N]").samples == PARTED


def test_a_layout_in_doubt_needs_the_reference_to_read_as_much():
    unclear = "Input\nThe first line contains an integer n (1≤n≤50). The rest is as usual.\n"
    assert read_statement(unclear + SAMPLES).samples == ()
    assert read_statement(unclear + SAMPLES, steps=READS).samples == ()
    assert read_statement(LOST + SAMPLES).samples == ()
    assert read_statement(LOST + SAMPLES, steps=READS).samples == PARTED


def test_the_rest_of_the_page_is_no_part_of_the_last_answer():
    found = read_statement(f"{WHOLE}{SAMPLES}CPU Time limit\n2 seconds\n")
    assert found.samples == (PARTED[0], Sample("1\n5\n", None))


def test_lost_formulas_are_named():
    assert "lost its formulas" in read_statement(LOST + SAMPLES).unread[0]
    assert read_statement(WHOLE + SAMPLES).unread == ()
