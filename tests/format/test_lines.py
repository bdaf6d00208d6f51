"""Values that share a line, touch each other or hold blanks; and blank lines."""

import pickle
import re
import zlib
from itertools import islice, pairwise, product
from random import Random
from typing import NamedTuple

import pytest

from judge.format.errors import FormatError
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.extremes import large_styles, sized_styles
from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write
from judge.report.messages.sentences import word
from judge.shrink import shrink
from judge.values import replace


class Shape(NamedTuple):
    format: str
    where: str
    pattern: str  # that every input matches
    legal: list[str]  # the first is the least
    illegal: list[str]


WORDS = '1 <= N <= 30; S in "a-z"; 1 <= len(S) <= 10'
CLOCK = "0 <= h <= 23; 0 <= m, s <= 59; width(h, m, s) == 2"
SHAPES = {
    "words": Shape(
        "N; [N on one line] S",
        WORDS + "; distinct(S); sum(len(S)) <= 100",
        r"\d+\n[a-z]{1,10}( [a-z]{1,10})*\n",
        ["1\na\n", "3\nto tea ten\n"],
        ["2\na\nb\n", "2\na a\n", "2\na\n", "1\na b\n", "1\nabcdefghijk\n"],
    ),
    "pairs after their count": Shape(
        "T; [T] K [K on one line] x y",
        "1 <= T <= 5; 0 <= K <= 9; 1 <= x < y <= 99; increasing(x)",
        r"\d\n(\d( \d+ \d+)*\n)+",
        ["1\n0\n", "2\n2 1 5 2 3\n0\n"],
        ["1\n2 1 5 2\n", "1\n2 2 5 1 3\n", "1\n1 2 2\n", "1\n0 1 2\n"],
    ),
    "words with numbers, then more": Shape(
        "N; [r in N on one line] { S x } K",
        WORDS + "; 1 <= x <= r; 0 <= K <= 9",
        r"\d+\n([a-z]+ \d+ )+\d\n",
        ["1\na 1 0\n", "2\nab 1 c 2 7\n"],
        ["2\nab 2 c 2 7\n", "1\na 1\n"],
    ),
    "quoted words in brackets": Shape(
        'N; "[" + [N on one line separated by ", "] { "<" + S + ">" } + "]"',
        WORDS.replace("1 <= N", "0 <= N"),
        r"\d+\n\[(<[a-z]+>(, <[a-z]+>)*)?\]\n",
        ["0\n[]\n", "2\n[<ab>, <c>]\n"],
        ["2\n[<ab>,<c>]\n", "1\n[]\n", "1\n[<a>, <b>]\n"],
    ),
    "a fixed word before each separator": Shape(
        'N; [N on one line separated by ", "] { x "kg" } + "."',
        "1 <= N <= 30; 1 <= x <= 99",
        r"\d+\n\d+ kg(, \d+ kg)*\.\n",
        ["1\n1 kg.\n", "2\n2 kg, 30 kg.\n"],
        ["1\n1 kgs.\n", "1\n1kg.\n", "2\n2 kg 3 kg.\n"],
    ),
    "a letter column": Shape(
        "N; [N] X C",
        '1 <= N <= 30; 1 <= X <= 99; increasing(X); C in "LD"; C[1] == "L"',
        r"\d+\n\d+ L\n(\d+ [LD]\n)*",
        ["1\n1 L\n", "2\n3 L\n7 D\n"],
        ["2\n7 L\n3 D\n", "1\n1 LL\n", "1\n1 D\n"],
    ),
    "a labelled tree": Shape(
        "N; [N-1] u v c",
        '2 <= N <= 30; 1 <= u, v <= N; c in "a-z"; len(c) == 1; tree(u, v)',
        r"\d+\n(\d+ \d+ [a-z]\n)+",
        ["2\n1 2 a\n", "3\n1 2 x\n3 1 y\n"],
        ["3\n1 2 x\n2 1 y\n", "2\n1 2 ab\n"],
    ),
    "a word column": Shape(
        "N M; [M] u S v",
        WORDS + "; 1 <= M <= 30; 1 <= u, v <= N; simple(u, v); distinct(S)",
        r"\d+ \d+\n(\d+ [a-z]+ \d+\n)+",
        ["2 1\n1 a 2\n", "3 2\n1 to 2\n3 tea 1\n"],
        ["3 2\n1 to 2\n2 tea 1\n", "3 2\n1 to 2\n3 to 1\n", "2 1\n1 a\n"],
    ),
    "a word as long as its row says": Shape(
        "N; [N] S L",
        WORDS + "; 1 <= L <= 10; sorted(L); len(S) == L; distinct(L, S)",
        r"\d+\n([a-z]+ \d+\n)+",
        ["1\na 1\n", "2\nz 1\nab 2\n"],
        ["2\nab 2\nz 1\n", "1\nab 1\n", "2\na 1\na 1\n"],
    ),
    "a word column until a sentinel": Shape(
        '[N until "a 0"] S X',
        WORDS + "; 0 <= X <= 2; sorted(X)",
        r"((?!a 0\n)[a-z]+ \d\n)+a 0\n",
        ["b 0\na 0\n", "b 0\na 2\na 0\n"],
        ["a 0\n", "b 1\n"],
    ),
    "text": Shape(
        "S",
        'S in "a-z "; len(S) <= 50',
        r"(?! *\n)[a-z ]+\n",
        ["a\n", " to  be \n"],
        ["  \n", "a\tb\n", "a\nb\n"],
    ),
    "tidy text after a number": Shape(
        '[K until "0"] N S',
        '1 <= K <= 9; 1 <= N <= 9; S in "a-z "; len(S) <= 20; trimmed(S); single_spaced(S)',
        r"(\d( [a-z]+)+\n)+0\n",
        ["1 a\n0\n", "2 to be\n3 or\n0\n"],
        ["1  a\n0\n", "1 a \n0\n", "1 a  b\n0\n", "1\n0\n"],
    ),
    "text until a sentinel": Shape(
        '[K until "a"] S',
        '1 <= K <= 9; S in "ab "; len(S) <= 4',
        r"((?!a\n)[ab ]+\n)+a\n",
        ["b\na\n", " a\na \na\n"],
        ["a\n", "b\n"],
    ),
    "sentences": Shape(
        '[K until "."] S + "."',
        '1 <= K <= 9; S in "a-z. "; len(S) <= 20',
        r"([a-z. ]+\.\n)+\.\n",
        ["a.\n.\n", " .\n..\nto be .\n.\n"],
        ["a\n.\n", ".\n"],
    ),
    "letters that include their full stop": Shape(
        'N; S[N] + "."',
        '1 <= N <= 30; S in "ab."',
        r"\d+\n[ab.]+\.\n",
        ["1\na.\n", "3\n.b..\n"],
        ["2\na.\n", "1\na..\n", "1\nab\n"],
    ),
    "a grid with blanks": Shape(
        "H W; g[H][W]",
        '1 <= H, W <= 9; g in "# "',
        r"\d \d\n([# ]+\n)+",
        ["1 1\n#\n", "2 3\n # \n   \n"],
        ["1 3\n #\n", "1 2\n#.\n"],
    ),
    "a time": Shape(
        "h:m:s",
        CLOCK,
        r"\d\d:\d\d:\d\d\n",
        ["00:00:00\n", "12:05:09\n"],
        ["12:5:09\n", "12:05\n", "12 :05:09\n", "12: 05:09\n", "24:00:00\n", "12:05:009\n"],
    ),
    "times in order, until a sentinel": Shape(
        '[K until "00:00 00"] h:m s',
        CLOCK + "; 1 <= K <= 20; sorted(h)",
        r"((?!00:00 00)\d\d:\d\d \d\d\n)+00:00 00\n",
        ["00:00 01\n00:00 00\n", "01:30 00\n13:00 59\n00:00 00\n"],
        ["13:00 59\n01:30 00\n00:00 00\n", "01:30:00\n00:00 00\n"],
    ),
    "digits that touch": Shape(
        "h + m + s",
        CLOCK,
        r"\d{6}\n",
        ["000000\n", "120509\n"],
        ["12059\n", "1205091\n", "12 05 09\n"],
    ),
    "signs beside a minus": Shape(
        "a-b c/d",
        "-99 <= a, b, c, d <= 99",
        r"-?\d+--?\d+ -?\d+/-?\d+\n",
        ["0-0 0/0\n", "-1--2 -3/4\n"],
        ["1 2 3/4\n", "1-2 3/\n"],
    ),
    "squares of a board": Shape(
        'N; [N] "at" f + r',
        '1 <= N <= 20; f in "a-h"; 1 <= r <= 12; distinct(f, r)',
        r"\d+\n(at [a-h]\d+\n)+",
        ["1\nat a1\n", "2\nat h12\nat a1\n"],
        ["1\nat a 1\n", "1\nata1\n", "2\nat a1\nat a1\n"],
    ),
    "a list": Shape(
        'n; "[" + A[n] separated by "," + "]"',
        "0 <= n <= 40; -5 <= A <= 100",
        r"\d+\n\[(-?\d+(,-?\d+)*)?\]\n",
        ["0\n[]\n", "3\n[1,-2,3]\n"],
        ["2\n[1, 2]\n", "2\n[1,2,]\n", "2\n[1,2\n", "1\n[1,2]\n", "0\n\n"],
    ),
    "a label": Shape(
        'N; [N] K + ":" A[K]',
        "1 <= N <= 9; 0 <= K, A <= 9",
        r"\d\n(\d:( \d)*\n)+",
        ["1\n0:\n", "2\n2: 1 2\n0:\n"],
        ["1\n1:1\n", "1\n1 : 1\n"],
    ),
    "digits without blanks and letters with": Shape(
        'N; D[N][N] separated by ""; [N] C[N] separated by " "',
        '1 <= N <= 9; 0 <= D <= 9; C in "xo"',
        r"\d\n(\d+\n)+([xo]( [xo])*\n)+",
        ["1\n0\nx\n", "2\n07\n90\nx o\no o\n"],
        ["2\n0 7\n9 0\nx o\no o\n", "2\n07\n90\nxo\noo\n", "1\n10\nx\n"],
    ),
    "blank lines between cases": Shape(
        "T; blank line; [T separated by blank lines] { N; A[N] }",
        "1 <= T, N <= 9; 1 <= A <= 9",
        r"\d\n(\n\d\n\d( \d)*\n)+",
        ["1\n\n1\n1\n", "2\n\n1\n5\n\n2\n1 2\n"],
        ["1\n1\n1\n", "2\n\n1\n5\n2\n1 2\n"],
    ),
    "blank lines between rows": Shape(
        "[K until EOF separated by blank lines] a b",
        "1 <= K <= 20; 1 <= a, b <= 9",
        r"\d \d\n(\n\d \d\n)*",
        ["1 1\n", "1 2\n\n3 4\n"],
        ["1 2\n3 4\n"],
    ),
    "a box": Shape(
        "M N H; box[H][N][M]",
        "1 <= M, N, H <= 9; -1 <= box <= 1",
        r"\d \d \d\n(-?\d( -?\d)*\n)+",
        ["1 1 1\n0\n", "2 1 2\n0 1\n-1 0\n"],
        ["2 1 2\n0 1\n", "2 1 1\n0 2\n"],
    ),
    "layers": Shape(
        "R; T; [T] { L C; box[L][R][C] separated by blank lines; blank line }",
        '1 <= T, L, R, C <= 5; box in ".#S"; count(box, "S") == 1',
        r"\d\n\d\n(\d \d\n(([.#S]+\n)+\n)+)+",
        ["1\n1\n1 1\nS\n\n", "2\n1\n2 1\n.\n#\n\nS\n.\n\n"],
        ["2\n1\n2 1\n.\n#\nS\n.\n\n", "2\n1\n2 1\nS\n#\n\nS\n.\n\n"],
    ),
}
every_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def parsed(shape):
    return pickle.loads(pickle.dumps(parse_format(shape.format, shape.where)))  # as a job has it


def each(fails):
    return lambda texts: [fails(text) for text in texts]


@every_shape
def test_it_reads_what_is_legal_and_nothing_else(shape):
    format = parsed(shape)
    for text in shape.legal:
        assert write(format, read(format, text)) == text
        assert read(format, text.replace("\n", "\r\n")) == read(format, text)
    for text in shape.illegal:
        with pytest.raises(IllegalInput):
            read(format, text)


@every_shape
def test_small_large_and_tiny_inputs_have_the_shape_and_read_back(shape):
    format = parsed(shape)
    styles = [None] * 60 + [style for _, style in large_styles(format)]
    made = [generate(format, Random(seed), style) for seed, style in enumerate(styles)]
    tiny = [data for _, data in islice(tiny_inputs(format), 100) if data is not None]
    assert len({write(format, data) for data in made}) > 35
    assert len({write(format, data) for data in tiny}) == len(tiny) > 20
    for data in made + tiny:
        text = write(format, data)
        assert re.fullmatch(shape.pattern, text), text
        assert read(format, text) == data


@every_shape
def test_it_shrinks_to_the_least_input_through_legal_ones(shape):
    format = parsed(shape)
    start = write(format, generate(format, Random(1), Style(60)))
    least = shrink(format, start, each(lambda _: True), effort=50).text
    assert len(least) == len(shape.legal[0])

    def erratic(text):
        read(format, text)
        return text == start or (zlib.crc32(text.encode()) % 3 == 0 and 2 * len(text) >= len(start))

    assert erratic(shrink(format, start, each(erratic), effort=40).text)


@every_shape
def test_a_damaged_input_is_refused_or_means_what_it_says(shape):
    format, rng, text = parsed(shape), Random(1), shape.legal[-1]
    for _ in range(150):
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(["", *text, "-", "\t"]) + text[at + rng.randint(0, 1) :]
        try:
            data = read(format, damaged)
        except IllegalInput as error:
            assert 1 <= error.line <= damaged.count("\n") + 3
        else:
            assert write(format, data).split() == damaged.split()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("words", "3\na b\n", "line 2: expected 3 items on this line, found 2"),
        ("a time", "12:5:09\n", "line 1: m should be a number padded with zeros to 2 digits"),
        ("a time", "12:05 09\n", "line 1: expected ':'"),
        ("a list", "1\n[1]x\n", "line 2: the line should have ended before 'x'"),
        ("a word column", "3 2\n1 to 2\n3 TEA 1\n", 'line 3: it breaks `S in "a-z"`'),
        ("blank lines between cases", "1\n1\n1\n", "line 2: expected a blank line"),
        ("layers", "1\n1\n2 1\nS\n\nx\n\n", 'line 6: it breaks `box in ".#S"`'),
    ],
)
def test_an_illegal_input_names_its_line(name, text, message):
    with pytest.raises(IllegalInput, match=re.escape(message)):
        read(parsed(SHAPES[name]), text)


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("", str.strip),
        ("trimmed(S)", lambda text: text == text.strip()),
        ("single_spaced(S)", lambda text: text.strip() and "  " not in text),
    ],
)
def test_every_text_is_enumerated(where, holds):
    format = parse_format("S", f'S in "ab "; len(S) <= 4; {where}')
    texts = ("".join(each) for n in range(1, 5) for each in product("ab ", repeat=n))
    found = [write(format, data) for _, data in tiny_inputs(format) if data is not None]
    assert sorted(found) == sorted(text + "\n" for text in texts if holds(text))


def test_a_long_text_has_many_words():
    format = parse_format("S", 'S in "a-zA-Z "; len(S) <= 20000; trimmed(S); single_spaced(S)')
    style = sized_styles(format)[0][1]
    texts = [write(format, generate(format, Random(seed), style)) for seed in range(5)]
    assert {len(text) for text in texts} == {20001}
    assert max(len(text.split()) for text in texts) > 1500


@pytest.mark.parametrize("construct", ["increasing(X)", "distinct(X)", "permutation(X)"])
def test_a_column_beside_strings_is_built_where_chance_would_fail(construct):
    where = f'1 <= N <= 2000; 1 <= X <= N; S in "a-z"; len(S) <= 3; {construct}'
    format = parse_format("N; [N] X S", where)
    data = generate(format, Random(1), replace(sized_styles(format)[0][1], size=10**5))
    numbers = [int(line.split()[0]) for line in write(format, data).splitlines()[1:]]
    assert sorted(numbers) == [*range(1, 2001)]
    assert construct != "increasing(X)" or all(a < b for a, b in pairwise(numbers))


def test_a_number_beside_a_string_is_still_compared_with_all_of_another_array():
    where = '1 <= N <= 9; 1 <= X, B <= 99; S in "ab"; len(S) <= 3; distinct(X); X < B'
    format = parse_format("N; B[N]; [N] X S", where)
    assert read(format, "2\n3 9\n1 a\n2 b\n")["B"] == [3, 9]
    with pytest.raises(IllegalInput, match="X < B"):
        read(format, "2\n3 9\n1 a\n5 b\n")


def test_a_letter_that_was_assumed_is_pointed_out():
    (remark,) = parsed(SHAPES["a letter column"]).remarks
    assert "bound len(C)" in word(remark)
    assert parsed(SHAPES["a labelled tree"]).remarks == ()


@pytest.mark.parametrize(
    ("format", "where", "words"),
    [
        ("a + b", "0 <= a, b <= 99", "nothing shows where a ends"),
        ('A[3] separated by ""', "0 <= A <= 10", "nothing shows where A ends"),
        ('S + "a" x', 'S in "a-z"; len(S) <= 3; x in {1, 2}', "len(S) == 2"),
        ("S x", 'S in "a "; len(S) <= 3; x in {1, 2}', "takes the rest of its line"),
        ("[2 on one line] S", 'S in "a "; len(S) <= 3', "takes the rest of its line"),
        ("[2 on one line] A[3]", "", "A[N*M]"),
        ("[2 on one line] A[3][3]", "", "its own lines"),
        ('[2 separated by ","] x', "", "on one line separated by"),
        ('x separated by ","', "", "nothing to separate"),
        ("A[2][2][2][2]", "", "at most 3 lengths"),
        ('x; ""; y', "", "blank line"),
        ('"Case #" x', "", 'write "Case" "#"'),
        ("x", "-1 <= x <= 9; width(x) == 2", "cannot be padded"),
        ("x", "width(x) <= 2", "width(h, m) == 2"),
        ("S", 'S in "a-z"; len(S) <= 3; trimmed(S)', "alphabet has a blank"),
        ("[2] S", 'S in "a-z"', "len(S) has no upper bound"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused(format, where, words):
    with pytest.raises(FormatError, match=re.escape(words)):
        parse_format(format, where)
