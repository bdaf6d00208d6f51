"""--why, from the command to the suggestion."""

import os

import pytest

from tests.support import need

ARRAY = "--format 'N; A[N]' --where '1 <= N <= 9; 0 <= A <= 9'"
WIDE = "--where '1 <= N <= 50; 0 <= A <= 10^9'"
WHY = f"--against right.py {ARRAY} --stage tiny --stage small --seed 1 --jobs 1 --why"
READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = f"{READ}print(sum(x for x in a if x >= 5))\n"
PYTHON = f"""{READ}합 = 0  # 다섯 이상만
for x in a:
    if x > 5:
        합 += x
print(합)
"""
CPP = """#include <iostream>
#define rep(i, n) for (int i = 0; i < (n); i++)
using namespace std;
int a[50];
int main() {
    int n;
    cin >> n;
    rep(i, n) cin >> a[i];
    long long sum = 0;
    rep(i, n) if (a[i] > 5) sum += a[i];
    cout << sum << endl;
}
"""
JAVA = """import java.util.Scanner;
public class Main {
    static Scanner in = new Scanner(System.in);
    static int n = in.nextInt();
    public static void main(String[] args) {
        long sum = 0;
        while (n-- > 0) {
            int x = in.nextInt();
            if (x > 5) sum += x;
        }
        System.out.println(sum);
    }
}
"""
NODE = """const lines = require("fs").readFileSync("/dev/stdin", "utf8").split("\\n");
let sum = 0;
for (const x of lines[1].split(" ").map(Number)) {
  if (x > 5) sum += x;
}
console.log(sum);
"""


def suspects(desk, name, text, more=""):
    desk.write({"right.py": RIGHT, name: text})
    report = desk.json(f"stress {name} {WHY} {more}", 1)
    assert desk.read(name) == text
    assert not [note for note in report["notes"] if "could not" in note]
    return report["results"][0]["failure"]["suspects"]


@pytest.mark.parametrize(
    ("tool", "name", "text"),
    [
        ("python3", "풀이.py", PYTHON),
        ("g++", "a.cpp", CPP),
        ("javac", "Main.java", JAVA),
        ("node", "a.js", NODE),
    ],
    ids=["python", "c++", "java", "node"],
)
def test_a_wrong_comparison_is_found(empty, tool, name, text):
    need(tool)
    number, line = next((k, t) for k, t in enumerate(text.split("\n"), 1) if "> 5" in t)
    assert suspects(empty, name, text)[0] == {"line": number, "edit": line.replace("> 5", ">= 5")}


def test_a_type_that_is_too_narrow_is_found(empty):
    need("g++")
    narrow = CPP.replace("> 5", ">= 5").replace("long long sum", "int sum")
    assert suspects(empty, "a.cpp", narrow, WIDE)[0] == {
        "line": 9,
        "edit": "    long long sum = 0;",
    }


TEMPLATE = """#include <iostream>
using namespace std;
#define int long long
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define all(x) (x).begin(),(x).end()
#define pb push_back
#ifndef ONLINE_JUDGE
#define dbg(x) cerr<<#x<<" = "<<(x)<<endl
#else
#define dbg(x)
#endif
int seen[20];
void solve(){
    int n,x,c=0; cin>>n;
    rep(i,1,n) seen[i]=0;
    rep(i,0,n){ cin>>x; if(!seen[x]) seen[x]=1, c++; }
    dbg(c);
    cout<<c<<"\\n";
}
signed main(){ios::sync_with_stdio(0);cin.tie(0);int t;cin>>t;while(t--)solve();}
"""
DISTINCT = "for _ in range(int(input())):\n    input()\n    print(len(set(input().split())))\n"
CASES = "--format 'T; [T] { N; A[N] }' --where '1 <= T, N <= 10; 1 <= A <= N' --against d.py"


def test_a_contestants_template_hides_nothing(empty):
    need("g++")
    empty.write({"d.py": DISTINCT})
    found = suspects(empty, "a.cpp", TEMPLATE, CASES)
    assert found[0] == {"line": 15, "edit": "    rep(i,1,n + 1) seen[i]=0;"}


def test_a_missing_reset_is_shown_as_a_new_line_of_a_file_in_a_folder(empty):
    stale = """seen = set()
for _ in range(int(input())):
    input()
    seen.update(input().split())
    print(len(seen))
"""
    empty.write({"d.py": DISTINCT, "my work/a.py": stale})
    shown = empty.run(
        f"stress 'my work/a.py' {CASES} --stage small --seed 1 --jobs 1 --why", 1
    ).stdout
    assert f"\nmy work{os.sep}a.py:3:5: try this edit" in shown
    assert "    3 + seen = set()\n    3 │ input()\n" in shown


def test_a_special_case_is_added_where_no_line_can_be_corrected(empty):
    empty.write({"d.py": "n = int(input())\nprint('none' if n == 1 else n * n)\n"})
    options = "--against d.py --format N --where '1 <= N <= 500'"
    found = suspects(empty, "a.py", "n = int(input())\nprint(n * n)\n", options)
    assert found[0] == {"line": 2, "edit": 'if n == 1: print("none"); exit()\nprint(n * n)'}


def test_it_says_when_its_time_ran_out(empty):
    steps = "".join(f"b = b * {k} + a[0] - len(a)\n" for k in range(3, 30))
    dawdles = f"import time\ntime.sleep(0.02)\n{READ}b = 1\n{steps}print(b)\n"
    empty.write({"right.py": RIGHT, "a.py": dawdles})
    shown = empty.run(f"stress a.py {WHY}", 1).stdout
    assert "--why ran out of time after " in shown and "found no small edit" not in shown


def test_it_works_without_warm_workers(empty):
    assert (
        suspects(empty, "a.py", PYTHON, "--cold --where '1 <= N <= 50; A in {4, 5, 6}'")[0]["line"]
        == 5
    )


def test_a_hang_is_mended(empty):
    hangs = f"""import time
{READ}total, i = 0, 0
while i < len(a) and time.monotonic() < END:
    total += a[i] * (a[i] >= 5)
    i += 0
print(total)
""".replace("import time", "import time; END = time.monotonic() + 5")
    assert suspects(empty, "a.py", hangs, "--time-limit 0.2 --jobs 2")[0] == {
        "line": 7,
        "edit": "    i += 1",
    }


def test_an_edit_that_only_larger_inputs_refute_is_not_shown(empty):
    """The second fault needs more values than a small input has."""
    twice_wrong = PYTHON.replace("print(합)", "print(합 * (len(a) < len(str(7 ** 3000))))")
    found = suspects(empty, "a.py", twice_wrong, "--where '1 <= N <= 5000; 0 <= A <= 10^9'")
    assert found[0] == {"line": 5, "edit": None}


def test_the_screen_mentions_it_and_then_shows_a_diff(empty):
    empty.write({"right.py": RIGHT, "a.py": PYTHON.replace("다섯", "<b>\x1b[31m")})
    assert "Add --why" in empty.run(f"stress a.py {WHY.removesuffix(' --why')}", 1).stdout
    shown = empty.run("stress a.py --why --jobs 1 --html a.html", 1).stdout
    assert "\na.py:5:10: try this edit, which matched the reference on " in shown
    assert "    5 - if x > 5:\n    5 + if x >= 5:\n" in shown
    assert "Add --why" not in shown and "\x1b" not in shown
    assert "5 +     if x &gt;= 5:" in empty.read("a.html") and "<b>" not in empty.read("a.html")


def test_with_only_samples_it_gives_lines_and_no_edit(empty):
    empty.write({"a.py": PYTHON, "tests/1.in": "2\n5 6\n", "tests/1.out": "11\n"})
    shown = empty.run("test a.py --why", 1).stdout
    assert "No edit can be tested without a reference" in shown
    assert "5 │ if x > 5:" in shown and "try this" not in shown


def test_it_says_when_it_found_nothing(empty):
    empty.write({"right.py": RIGHT, "a.py": "import sys\n"})
    assert "cannot tell which line" in " ".join(empty.run(f"stress a.py {WHY}", 1).stdout.split())


def test_another_language_is_told_so(empty):
    need("ruby")
    empty.write({"right.py": RIGHT, "a.rb": "puts 1\n", "1.in": "1\n5\n"})
    assert "but not Ruby" in empty.run("test a.rb --against right.py --case 1.in --why", 1).stdout


def test_a_bound_that_is_too_small_is_made_large_enough_for_large_inputs(empty):
    capped = f"{READ}print(min(10**10, sum(x for x in a if x >= 5)))\n"
    found = suspects(empty, "a.py", capped, "--where '1 <= N <= 200000; 0 <= A <= 10^9' --jobs 2")
    assert found[0]["line"] == 3 and "10**11" not in found[0]["edit"]


# The solution as written never reaches this code, but an edit of the condition does.
SWITCHED_OFF = {
    "a.py": PYTHON.replace(
        "for x", "LOCAL = False\nNAME = 'PATH'\nif LOCAL:\n    open(NAME, 'w')\nfor x"
    ),
    "a.js": NODE.replace("let", 'if (!lines)\n  require("fs").writeFileSync("PATH", "");\nlet'),
}


@pytest.mark.parametrize(("name", "tool"), [("a.py", "python3"), ("a.js", "node")])
def test_unconfined_edits_leave_the_users_files_alone(empty, name, tool, monkeypatch, tmp_path):
    need(tool)
    monkeypatch.setenv("JUDGE_BACKEND", "portable")
    (kept := tmp_path / "output.txt").write_text("precious")
    assert suspects(empty, name, SWITCHED_OFF[name].replace("PATH", str(kept)))
    assert kept.read_text() == "precious"


def test_no_edit_is_tried_where_a_shell_command_would_run_unconfined(empty, monkeypatch):
    monkeypatch.setenv("JUDGE_BACKEND", "portable")
    empty.write({"right.py": RIGHT, "a.py": f"{PYTHON}if 0:\n    import os; os.system('true')\n"})
    said = " ".join(empty.run(f"stress a.py {WHY}", 1).stdout.split())
    assert "an edit could make a.py:9 change your files" in said and "try this" not in said
