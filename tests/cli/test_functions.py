"""Solutions that are a function, through the real command."""

import pytest

from judge import api
from tests.describe.test_function_statements import leetcode, programmers
from tests.support import need

QUICK = "--stage tiny --stage small --cases 150 --seed 1 --jobs 1"
WHERE = "--where '1 <= nums.length <= 9; -9 <= nums[i] <= 9'"
PAGE = leetcode(
    "You are given an integer array nums. Return its largest element.",
    [("nums = [1,5,2]", "5")],
    "1 <= nums.length <= 9",
    "-9 <= nums[i] <= 9",
)
RIGHT = """class Solution:
    def largest(self, nums: List[int]) -> int:
        return max(nums)
"""
WRONG = {
    "mine.py": """class Solution:
    def largest(self, nums: List[int]) -> int:
        print("debug")
        return reduce(max, nums, 0)
""",
    "mine.cpp": """class Solution {
public:
    int largest(vector<int>& nums) {
        cout << "debug" << endl;
        int best = 0;
        for (int x : nums) best = max(best, x);
        return best;
    }
};
""",
    "mine.java": """class Solution {
    public int largest(int[] nums) {
        System.out.println("debug");
        return Math.max(0, Arrays.stream(nums).max().getAsInt());
    }
}
""",
    "mine.js": """var largest = function (nums) {
    console.log("debug");
    return Math.max(0, ...nums);
};
""",
}
TOOLS = {"py": "python3", "cpp": "g++", "java": "javac", "js": "node"}


def needing(name):
    need(TOOLS[name.rpartition(".")[2]])
    return name


@pytest.fixture
def task(empty):
    empty.write({**WRONG, "right.py": RIGHT, "task.html": PAGE})
    return empty


@pytest.mark.parametrize("name", WRONG)
def test_a_file_as_it_is_submitted_gets_a_counterexample_in_the_sites_notation(task, name):
    line = f"stress {needing(name)} --against right.py --statement task.html {QUICK}"
    (result,) = task.json(line, 1)["results"]
    failure = result["failure"]
    assert (failure["input"], failure["output"]) == ("[-1]\n", "0\n")
    assert "debug" in failure["stderr"]
    task.replay(result)


def test_the_signature_and_where_are_enough_and_are_remembered(task):
    done = task.run(f"stress mine.py --against right.py {WHERE} {QUICK}", 1)
    assert "nums = [-1]" in done.stdout
    (result,) = task.json("stress mine.py --where '2 <= nums.length' --stage tiny", 1)["results"]
    assert result["failure"]["input"] == "[-1,-1]\n"
    task.replay(result)
    assert task.run("gen mine.py").stdout.startswith("[")


def test_a_new_function_in_the_same_file_needs_only_its_own_where(task):
    task.run(f"stress mine.py --against right.py {WHERE} {QUICK}", 1)
    other = "def solution(word):\n    return word.count('a')\n"
    task.write({"mine.py": other, "right.py": other})
    where = """--where '1 <= len(word) <= 5; word in "ab"'"""
    assert "word" in task.json(f"stress mine.py --against right.py {where} {QUICK}")["format"]


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("", "nothing says which arguments largest(nums) may get"),
        ("--where '1 <= num.length <= 9'", "--where names num, but the parameters are nums"),
        (f"{WHERE} --function other", "there is no other in"),
        ("--format 'N; A[N]' --where '1 <= N, A <= 9'", "this problem's input is text for stdin"),
    ],
)
def test_what_is_missing_is_named(task, flags, says):
    assert says in task.run(f"stress mine.py --against right.py {flags}", 2).stderr


def test_one_of_several_functions_is_chosen_by_name(empty):
    empty.write({"a.py": "def low(x):\n    return min(x)\n\ndef high(x):\n    return max(x)\n"})
    empty.write({"task.html": PAGE})
    assert "--function" in empty.run("test a.py --statement task.html", 2).stderr
    assert empty.run("run a.py --function high", input="[1,2]\n").stdout == "2\n"


def test_an_unsupported_type_is_named(empty):
    empty.write({"a.cpp": "class Solution { public: int f(map<int, int>& m) { return 0; } };"})
    assert "map<int, int>" in empty.run("run a.cpp", 2, input="[]\n").stderr


CALLS = '["Counter","add","add","total"]\n[[5],[1],[2],[]]\n'
TYPES = {
    "a linked list": (
        "[1,2,3]\n",
        "[2,3]",
        "class Solution:\n def f(self, head: Optional[ListNode]) -> Optional[ListNode]:\n"
        "  return head.next",
        "class Solution { public: ListNode* f(ListNode* head) { return head->next; } };",
        "class Solution { public ListNode f(ListNode head) { return head.next; } }",
        "/** @param {ListNode} head\n@return {ListNode} */\nvar f = function (head) "
        "{ return head.next; };",
    ),
    "a tree": (
        "[1,2,null,null,3]\n",
        "[2,null,3]",
        "class Solution:\n def f(self, root: TreeNode) -> TreeNode:\n  return root.left",
        "class Solution { public: TreeNode* f(TreeNode* root) { return root->left; } };",
        "class Solution { public TreeNode f(TreeNode root) { return root.left; } }",
        "var f = function (root) { return root.left; };",
    ),
    "a result in an argument": (
        '[["a","b"]]\ntrue\n0.5\n"한"\n',
        '[["x","b"]]',
        "class Solution:\n def f(self, g: List[List[str]], b: bool, d: float, s: str) -> None:\n"
        "  g[0][0] = 'x' if b and d < 1 and s else 'y'",
        "class Solution { public: void f(vector<vector<char>>& g, bool b, double d, string s) "
        "{ g[0][0] = b && d < 1 && s.size() ? 'x' : 'y'; } };",
        "class Solution { public void f(char[][] g, boolean b, double d, String s) "
        "{ g[0][0] = b && d < 1 && s.length() == 1 ? 'x' : 'y'; } }",
        "/** @return {void} */\nvar f = function (g, b, d, s) "
        "{ g[0][0] = b && d < 1 && s ? 'x' : 'y'; };",
    ),
    "a list of calls": (
        CALLS,
        "[null,null,null,8]",
        "class Counter:\n def __init__(self, n: int):\n  self.n = n\n"
        " def add(self, k: int) -> None:\n  self.n += k\n def total(self) -> int:\n  return self.n",
        "class Counter { int n; public: Counter(int n) : n(n) {} void add(int k) { n += k; } "
        "int total() { return n; } };",
        "class Counter { int n; public Counter(int n) { this.n = n; } "
        "public void add(int k) { n += k; } public int total() { return n; } }",
        "var Counter = function (n) { this.n = n; };\n"
        "Counter.prototype.add = function (k) { this.n += k; };\n"
        "Counter.prototype.total = function () { return this.n; };",
    ),
}


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("suffix", TOOLS)
def test_each_type_goes_in_and_comes_out(empty, kind, suffix):
    given, expected, *sources = TYPES[kind]
    empty.write({needing(f"풀이.{suffix}"): sources[[*TOOLS].index(suffix)] + "\n"})
    assert empty.run(f"run 풀이.{suffix}", input=given).stdout == f"{expected}\n"


@pytest.mark.parametrize(
    ("name", "old", "new", "line"),
    [
        ("mine.py", 'print("debug")', "nums[99]", 3),
        ("mine.java", 'System.out.println("debug")', "nums[99]++", 3),
        ("mine.js", 'console.log("debug")', "nums[99].x", 2),
    ],
)
def test_a_crash_has_the_line_of_the_users_file(task, name, old, new, line):
    task.write({needing(name): WRONG[name].replace(old, new)})
    (result,) = task.json(f"test {name} --statement task.html --jobs 1", 1)["results"]
    assert result["verdict"] == "RE" and f"line {line}" in result["failure"]["reason"]


def test_a_compile_error_has_the_line_of_the_users_file(task):
    task.write({needing("mine.cpp"): WRONG["mine.cpp"].replace("int best = 0", "nope best")})
    done = task.run("test mine.cpp --statement task.html --jobs 1", 1)
    assert "mine.cpp:5:" in done.stdout and "judge_main" not in done.stdout


def test_why_edits_the_users_own_line(task):
    task.write({"mine.py": RIGHT.replace("max(", "min(")})
    done = task.run(f"stress mine.py --against right.py --statement task.html {QUICK} --why", 1)
    assert "3 + return max(nums)" in done.stdout


def test_a_programmers_task_in_korean(empty):
    page = programmers(
        "배열 A, B가 주어질 때 곱의 합을 return 하도록 solution 함수를 완성해 주세요.",
        [("A", "B", "result"), ("[1, 4]", "[5, 4]", "21"), ("[2]", "[3]", "6")],
        "A, B의 길이는 1 이상 9 이하입니다.",
        "A, B의 원소는 1 이상 9 이하입니다.",
    )
    right = "def solution(A, B):\n    return sum(a * B[i] for i, a in enumerate(A))\n"
    empty.write({"문제.html": page, "풀이.py": right, "정답.py": right})
    report = empty.json(f"stress 풀이.py --against 정답.py --statement 문제.html {QUICK}")
    assert report["unread"] == ["A and B are taken to be equally long, as in the examples"]


def test_the_function_decides_the_order_of_a_tables_columns(empty):
    page = programmers(
        "solution 함수를 완성해 주세요.",
        [("works", "n", "result"), ("[4, 3]", "2", "9")],
        "works의 길이는 1 이상 9 이하입니다.",
        "works의 원소는 1 이상 9 이하입니다.",
        "n은 1 이상 9 이하입니다.",
    )
    right = "def solution(n, works):\n    return n + sum(works)\n"
    empty.write({"p.html": page, "a.py": right, "b.py": right.replace("n, works", "works, n")})
    assert empty.json("test a.py --statement p.html")["rows"][0]["output"] == "9\n"
    assert "in another order" in empty.run("test a.py b.py --statement p.html", 2).stderr


def test_a_language_with_no_harness_is_named(task):
    task.write({"a.c": "int solution(int nums[], int n) { return 0; }"})
    assert "only in Python, C++" in task.run("test a.c --statement task.html", 2).stderr


def test_shrink_add_and_bench_take_functions(task):
    task.write({"big.in": "[-5,-7,-3]\n", "mine2.py": RIGHT})
    line = "shrink mine.py big.in --against right.py --statement task.html --jobs 1"
    assert task.json(line, 1)["results"][0]["failure"]["input"] == "[-1]\n"
    task.run("new top --from mine.py")
    task.run(f"add top mine2.py {QUICK}")
    assert "about 9 values" in task.run("bench top mine2.py --time 1").stdout


def test_the_api_takes_functions(task):
    where = "1 <= nums.length <= 9; -9 <= nums[i] <= 9"
    problem = api.load_problem(against=task.folder / "right.py", where=where)
    result = api.stress(problem, task.folder / "mine.py", seed=1, cases=100, jobs=1)
    assert result.counterexample.input == "[-1]\n"
