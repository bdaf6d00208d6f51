"""Statements with no blanks between their words, in the manners of AtCoder and Luogu."""

import pytest

from judge.describe.statement.read import read_statement
from judge.storage import plain_text
from tests.describe.mutations import unnoticed
from tests.describe.statements import BLOCK
from tests.describe.test_reading import accepts

JAPANESE = r"""<h3>問題文</h3>
<p>船 <var>i</var> は島 <var>u_i</var> と島 <var>v_i</var> を結びます。</p>
<h3>制約</h3><ul>
<li><var>N</var> は <var>2</var> 以上 <var>2 \times 10^5</var> 以下の整数</li>
<li><var>1 \leq M \leq 2 \times 10^5</var></li>
<li><var>0 \leq H_i \leq 10^9</var></li>
<li><var>1 \leq u_i &lt; v_i \leq N</var></li>
<li>入力される値は全て整数である．</li></ul>
<h3>入力</h3><p>入力は以下の形式で標準入力から与えられる。</p>
<pre>N M
H_1 H_2 \ldots H_N
u_1 v_1
\vdots
u_M v_M
</pre>
<h3>出力</h3><p>答えを出力せよ。</p>
<h3>入力例１</h3><pre>3 2
5 0 7
1 2
2 3
</pre><h3>出力例１</h3><pre>12
</pre>"""
HEADER = "<p>実行時間制限: 2 sec / メモリ制限: 1024 MiB</p>"

# An older task has no list of constraints, and tells each line once more below the block.
OLDER = """<h3>問題文</h3>
<p>りんごを数えます。</p>
<h3>入力</h3><p>入力は以下の形式で標準入力から与えられる。</p><pre>N
A_1 A_2 ... A_N</pre><ul>
<li>１ 行目には、箱の個数を表す整数 N （１≦N≦１００） が与えられる。</li>
<li>2 行目には、N 個の整数が空白区切りで与えられる。
そのうち i 番目の整数 A_i (0≦A_i≦1,000) は、箱 i のりんごの個数を表す。</li></ul>
<h3>出力</h3><p>答えを出力せよ。</p>
<h3>入力例1</h3><pre>2
3 4</pre><h3>出力例1</h3><pre>7</pre>"""

ARRAY = "第一行一个正整数 $n$，表示箱子的个数。\n\n第二行 $n$ 个整数 $a_i$。"
LIMITS = r"对于 $100\%$ 的数据，$1\le n\le 500$，$100\le a_i\le 10^9$。"


def luogu(input=ARRAY, notes=LIMITS, sample="2\n300 400", output="一行一个整数。"):
    return (
        f"# 箱子\n## 题目描述\n\n数一数苹果。\n## 输入格式\n\n{input}\n## 输出格式\n\n{output}\n"
        f"## 样例\n### 样例输入 #1\n```\n{sample}\n```\n### 样例输出 #1\n```\n7\n```\n"
        "### 样例输入 #2\n```\n见附件中的 box2.in\n```\n### 样例输出 #2\n```\n见附件\n```\n"
        f"## 提示\n\n{notes}\n"
    )


def atcoder(constraint, layout="S", sample="ab"):
    return read_statement(
        f"<h3>制約</h3><p>{constraint}</p><h3>入力</h3><p>入力は以下の形式で与えられる。</p>"
        f"<pre>{layout}</pre><h3>出力</h3><p>答えを出力せよ。</p>"
        f"<h3>入力例 1</h3><pre>{sample}</pre>"
    )


def test_japanese_gives_what_english_does():
    found, english = read_statement(HEADER + JAPANESE), read_statement(BLOCK)
    for part in ("format", "where", "unread", "assumed", "samples", "seconds", "memory_mb"):
        assert getattr(found, part) == getattr(english, part)


def test_a_page_with_both_languages_is_read_once():
    english = BLOCK[BLOCK.index("<h3>Problem") : BLOCK.index("</body>")]
    spans = f'<span class="lang-ja">{JAPANESE}</span><span class="lang-en">{english}</span>'
    found = read_statement(f'<div>{HEADER}<div id="task-statement">{spans}</div></div>')
    assert (len(found.samples), found.seconds, found.unread) == (1, 2, ())
    assert found.where == read_statement(BLOCK).where


def test_an_older_task_has_its_bounds_among_its_lines_and_in_wide_letters():
    found = read_statement(OLDER)
    assert (found.format, found.where) == ("N; A[N]", "1 <= N <= 100\n0 <= A <= 1000")
    assert found.unread == ()


@pytest.mark.parametrize(
    ("constraint", "layout", "legal", "illegal"),
    [
        ("S は英小文字からなる長さ 1 以上 3 以下の文字列", "S", "xyz", "wxyz"),
        ("S は `o` と `x` の 2 種類の文字からなる長さ 2 の文字列", "S", "ox", "o2"),
        ("N は 1 以上 9 以下の奇数", "N", "3", "4"),
        ("T は 1 または 3", "T", "3", "2"),
        ("1 ≤ N ≤ 5。P は (1, 2, …, N) の順列", "N\nP_1 … P_N", "2\n2 1", "2\n2 2"),
        ("1 ≤ A, B ≤ 9。A = 1 ならば B ≠ 2", "A B", "2 2", "1 2"),
    ],
)
def test_japanese_constraints(constraint, layout, legal, illegal):
    found = atcoder(constraint, layout, legal)
    assert (found.unread, found.assumed) == ((), ())
    assert not accepts(found, illegal)


def test_a_negation_after_its_verb_gives_no_constraint():
    found = atcoder("1 ≤ N ≤ 9。N は 3 の倍数ではないか、偶数である。", "N", "6")
    assert accepts(found, "4") and found.unread


def test_luogu_has_its_constraints_among_the_notes():
    remark = r"**【样例解释】**" "\n\n" r"此时 $n=2$，$a_1\le 300$。" "\n\n**【数据范围】**\n\n"
    for notes in (LIMITS, f"{remark}{LIMITS}\n\n题目译自某次比赛。"):
        found = read_statement(luogu(notes=notes))
        assert (found.format, found.where) == ("n; a[n]", "1 <= n <= 500\n100 <= a <= 10^9")
        assert (found.unread, found.assumed, len(found.samples)) == ((), (), 1)


@pytest.mark.parametrize(
    "subtasks",
    [
        "对于 $30\\%$ 的数据，$n\\le 5$；$a_i\\le 400$\n",
        "30%的数据n≤5，",
        "- Subtask 1（10 pts）：$n\\le 5$，$a_i$ 互不相同。\n\n",
        "子任务 1（10 分）\n\n- $n\\le 5$\n- $a_i\\le 400$\n\n",
        "| 测试点编号 | $n\\le$ | 特殊性质 |\n|-|-|-|\n| 1 | 5 | $a_i\\le 400$；$n=2$ |\n\n",
    ],
)
def test_only_the_bounds_on_all_the_data_hold(subtasks):
    found = read_statement(luogu(notes=f"### 数据范围\n\n{subtasks}{LIMITS}"))
    assert found.where == "1 <= n <= 500\n100 <= a <= 10^9"
    assert (found.unread, found.assumed) == ((), ())


def test_with_subtasks_alone_the_widest_bounds_are_assumed():
    rows = (
        "| 1 | $2\\times 10^5$ | $\\le 999$ |\n| 2 | 70 | $\\le 2^{31}$ |\n| 3 | 9 | $\\le 500$ |"
    )
    found = read_statement(luogu(notes=f"| 子任务 | $n\\le$ | $a_i$ |\n|-|-|-|\n{rows}"))
    assumed = "\n".join(found.assumed)
    assert "n <= 2*10^5" in assumed and "a <= 2^31" in assumed


def test_what_follows_a_subtask_is_not_taken_to_be_stated():
    found = read_statement(luogu(notes=f"{LIMITS}对于 20% 的数据，n≤5。保证 $a_i$ 互不相同。"))
    assert found.assumed == ("distinct(a)",)


def test_a_comma_after_a_range_starts_another():
    notes = r"对于所有数据，$1\le l\le r\le 50$，$x\le 9$，$1\le x$。"
    found = read_statement(luogu("一行三个整数 $l,r,x$。", notes, "1 2 3"))
    assert accepts(found, "40 50 1") and not accepts(found, "1 2 10")


@pytest.mark.parametrize(
    ("input", "sample", "format"),
    [
        (
            "第一行两个整数，分别表示点数 n 和边数 m，接下来 m 行每行两个整数 u、v。",
            "3 1\n1 2",
            "n m; [m] u v",
        ),
        (
            "第 1 行：n。第 2~n+1 行：两个数 x,y。第 n+2 行一个整数 k。",
            "1\n5 6\n7",
            "n; [n] x y; k",
        ),
        ("第一行 n。第二行 n 个整数，第 i 个整数表示高度 $h_i$。", "2\n5 6", "n; h[n]"),
        (
            "第一行一个整数 T，表示数据组数。对于每组数据：第一行 n，第二行 n 个整数 $c_i$。",
            "1\n2\n5 6",
            "T; [T] { n; c[n] }",
        ),
        (
            "第一行 n。接下来 n 行，每行一个整数 k，表示个数。接下来 k 个整数 $b_j$。",
            "2\n1 5\n2 5 6",
            "n; [n] k b[k]",
        ),
        (
            "第一行 q。接下来 q 行，每行一个操作："
            "若 op=1，则接下来两个整数 l,r。若 op=2，则接下来一个整数 x。",
            "2\n1 5 6\n2 7",
            "q; [q] 1 l r | 2 x",
        ),
    ],
)
def test_chinese_layouts(input, sample, format):
    assert read_statement(luogu(input, "", sample)).format == format


@pytest.mark.parametrize(
    ("output", "part", "value"),
    [
        ("与标准答案的绝对误差不超过$10^{-4}$即可。", "tolerance", 1e-4),
        ("若有多种方案，输出任意一种即可。", "many_answers", "若有多种方案,输出任意一种即可。"),
        ("若有多种方案，输出字典序最小的。", "many_answers", ""),
        ("这是一道交互题。", "interactive", True),
    ],
)
def test_how_chinese_says_that_answers_are_judged(output, part, value):
    assert getattr(read_statement(luogu(output=output)), part) == value


@pytest.mark.parametrize(
    ("output", "part", "is_set"),
    [
        ("絶対誤差または相対誤差が10^{-6}以下なら正解とみなされる。", "tolerance", True),
        ("答えが複数ある場合、どれを出力しても正解となる。", "many_answers", True),
        ("答えが複数ある場合、辞書順で最小のものを出力せよ。", "many_answers", False),
        ("この問題はインタラクティブです。", "interactive", True),
    ],
)
def test_how_japanese_says_that_answers_are_judged(output, part, is_set):
    found = read_statement(JAPANESE.replace("答えを出力せよ。", output))
    assert bool(getattr(found, part)) == is_set


def test_text_copied_from_luogu_has_its_limits_and_samples():
    found = read_statement(
        "P1 箱子\n时间限制\n1.50s\n内存限制\n125.00MB\n题目描述\n数一数。\n"
        "输入格式\n一行一个整数 n。\n"
        "输出格式\n一个整数。\n输入输出样例\n输入 #1复制\n\n3\n输出 #1复制\n\n7\n说明/提示\n"
        "对于 100% 的数据，1≤n≤50。\n"
    )
    assert (found.seconds, found.memory_mb, found.where) == (1.5, 125, "1 <= n <= 50")
    assert [(each.input, each.answer) for each in found.samples] == [("3\n", "7\n")]


@pytest.mark.parametrize(("text", "encoding"), [(JAPANESE, "cp932"), (luogu(), "gbk")], ids="jc")
def test_a_file_in_the_country_s_own_encoding(text, encoding):
    assert plain_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", [JAPANESE, OLDER, luogu()], ids=["japanese", "older", "chinese"])
def test_nonsense_is_always_noticed(text):
    tried, missed = unnoticed(text)
    assert tried >= 10 and missed == []


def test_a_bare_formula_among_the_notes_is_a_constraint():
    found = read_statement(luogu(notes=r"$1\le n\le 500$" + "\n\n" + r"$100\le a_i\le 10^9$"))
    assert (found.where, found.assumed) == (read_statement(luogu()).where, ())


def test_what_is_known_of_a_value_is_a_condition():
    page = luogu().replace("## 输入格式", "已知正整数 $n$ 是两个质数的乘积。\n\n## 输入格式")
    assert "乘积" in read_statement(page).unread[0]
