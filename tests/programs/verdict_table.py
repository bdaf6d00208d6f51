"""Small programs and the verdict that each must get. Each ends by itself if nothing stops it."""

# ruff: noqa: E501 (a program is easier to read on one line)

from dataclasses import dataclass

from judge.model import Limits

ROOMY = Limits(10, 256, output_mb=4)
BRIEF = Limits(0.15, 256)
SMALL = Limits(10, 64)
MANAGED = Limits(10, 160)  # small for a language with a large runtime


@dataclass(frozen=True)
class Row:
    file: str
    verdict: str
    text: str
    reason: str = ""  # a pattern
    limits: Limits = ROOMY
    input: bytes = b"1 2\n"
    output: bytes | None = None
    sanitize: bool = False


def c(body, top=""):
    headers = "assert signal stdio stdlib string time unistd sys/mman sys/stat sys/wait"
    includes = "".join(f"#include <{name}.h>\n" for name in headers.split())
    return f"{includes}{top}\nint main(void) {{ alarm(60); {body} return 0; }}\n"


def java(body, members=""):
    return (
        "public class Main {\n"
        f"public static void main(String[] args) throws Exception {{ {body} }}\n{members}\n}}\n"
    )


def pypy(text):
    return f"# judge: language pypy\n{text}"


def go(body, imports="", top=""):
    return f"package main\n{imports}\nfunc main() {{ {body} }}\n{top}\n"


SPIN = "while (clock() < 5 * CLOCKS_PER_SEC);"
FILL = "void fill(long mb) { volatile char *p = malloc(mb << 20); for (long i = 0; i < mb << 20; i += 4096) p[i] = 1; }"
DIVE = "int dive(int n) { volatile char pad[64]; pad[0] = 1; return n ? dive(n - 1) + pad[0] : 0; }"
PY_SPIN = "import time\nwhile time.process_time() < 5: pass"
MANY_LINES = b"1 2\n" * 500_000

C_ROWS = [
    Row("nothing.c", "AC", c(""), output=b""),
    Row("unread_stdin.c", "AC", c('puts("3");'), input=MANY_LINES, output=b"3\n"),
    Row(
        "mapped_stdin.c",
        "AC",
        c("struct stat s; fstat(0, &s); write(1, mmap(0, s.st_size, 1, 2, 0, 0), s.st_size);"),
        output=b"1 2\n",
    ),
    Row("not_utf8.c", "AC", c(r'printf("\xc8\n"); fputs("\xff", stderr);'), output=b"\xc8\n"),
    Row("loop.c", "TLE", c(SPIN), "CPU", BRIEF),
    Row(
        "ignores_sigterm.c",
        "TLE",
        c(f"signal(SIGTERM, SIG_IGN); signal(SIGXCPU, SIG_IGN); {SPIN}"),
        "CPU",
        BRIEF,
    ),
    Row("sleep.c", "TLE", c("sleep(30);"), "asleep", Limits(0.05, 256)),
    Row("closes_streams.c", "TLE", c(f"close(0); close(1); close(2); {SPIN}"), "CPU", BRIEF),
    Row("child_loops.c", "TLE", c(f"if (!fork()) {{ {SPIN} }} wait(0);"), "CPU", BRIEF),
    Row(
        "child_lingers.c",
        "AC",
        c('if (!fork()) { setsid(); sleep(30); } else puts("3");'),
        output=b"3\n",
    ),
    Row("fast_hog.c", "MLE", c("fill(600);", FILL), "limit is 64 MB", SMALL),
    Row(
        "slow_hog.c",
        "MLE",
        c("for (int i = 0; i < 150; i++) { fill(1); usleep(3000); }", FILL),
        "",
        SMALL,
    ),
    Row(
        "static_array.c",
        "MLE",
        c("for (long i = 0; i < sizeof a; i += 4096) a[i] = 1;", "volatile char a[600 << 20];"),
        "",
        SMALL,
    ),
    Row("untouched_array.c", "AC", c("a[5] = 1;", "volatile char a[600 << 20];"), "", SMALL),
    Row("child_hog.c", "MLE", c("if (!fork()) { fill(150); sleep(5); } wait(0);", FILL), "", SMALL),
    Row("hogs_together.c", "MLE", c("fork(); fork(); fill(30); sleep(10);", FILL), "", SMALL),
    Row(
        "shared_by_fork.c",
        "AC",
        c("fill(40); fork(); fork(); usleep(200000); while (wait(0) > 0);", FILL),
        "",
        SMALL,
    ),
    Row("flood.c", "OLE", c('for (int i = 0; i < 50000000; i++) puts("flood");'), "4 MB"),
    Row(
        "output_at_limit.c",
        "AC",
        c("for (int i = 0; i < 4 << 20; i++) putchar(120);"),
        output=b"x" * (4 << 20),
    ),
    Row("output_one_over.c", "OLE", c("for (int i = 0; i <= 4 << 20; i++) putchar(120);")),
    Row(
        "stderr_flood.c",
        "AC",
        c('for (int i = 0; i < 100; i++) write(2, a, sizeof a); puts("3");', "char a[1 << 20];"),
        output=b"3\n",
    ),
    Row(
        "endless_stderr.c",
        "TLE",
        c("while (clock() < 5 * CLOCKS_PER_SEC) write(2, a, sizeof a);", "char a[999];"),
        "",
        BRIEF,
    ),
    Row("null.c", "RE", c("*(volatile int *)0 = 1;"), r"^SIGSEGV \(invalid memory access\)$"),
    Row("divide.c", "RE", c("raise(SIGFPE);"), "SIGFPE.*division"),
    Row("assert.c", "RE", c("assert(0);"), r"Assertion.*failed.* at line 12 \(SIGABRT\)"),
    Row("exit_code.c", "RE", c("exit(3);"), "^exit code 3$"),
    Row("sigpipe_is_default.c", "RE", c("raise(SIGPIPE);"), "SIGPIPE"),
    Row("kills_its_group.c", "RE", c("kill(0, SIGKILL);"), "SIGKILL"),
    Row("deep.c", "AC", c('printf("%d", dive(1000000));', DIVE), output=b"1000000"),
    Row("endless_recursion.c", "RE", c("dive(-1);", DIVE), "SIGSEGV", SMALL),
    Row("syntax.c", "CE", "int main(void) {\n  return 0\n}\n", r"syntax\.c:2:"),
    Row("no_main.c", "CE", "int helper(void) { return 0; }\n", "main"),
    Row("overflow_unseen.c", "AC", c("volatile int x = 2147483647; x++;")),
    Row(
        "overflow.c",
        "RE",
        c("volatile int x = 2147483647; x++;"),
        "signed integer overflow.*line 12",
        sanitize=True,
    ),
    Row("leak.c", "AC", c("fill(1);", FILL), sanitize=True),
]

CPP_ROWS = [
    Row(
        "cpp20.cpp",
        "AC",
        '#include <bit>\n#include <cstdio>\nint main() { printf("%d", std::popcount(7u)); }',
        output=b"3",
    ),
    Row(
        "cpp17_only.cpp",
        "AC",
        '#include <cstdio>\nint requires = 3;\nint main() { printf("%d", requires); }',
        output=b"3",
    ),
    Row(
        "bad_alloc.cpp",
        "MLE",
        "char *volatile p;\nint main() { p = new char[1ULL << 50]; }",
        "bad_alloc",
    ),
    Row(
        "at.cpp",
        "RE",
        "#include <array>\nint main() { return std::array<int, 1>{}.at(5); }",
        "std::out_of_range",
    ),
    Row(
        "past_the_end.cpp",
        "RE",
        "int main(int n, char **) {\nint *volatile a = new int[4];\nreturn a[n + 3];\n}",
        "heap-buffer-overflow at line 3",
        sanitize=True,
    ),
    Row(
        "undeclared.cpp", "CE", "int main() {\n  return nothing;\n}", r"undeclared\.cpp:2:.*nothing"
    ),
]

PYTHON_ROWS = [
    Row("sum.py", "AC", "print(sum(map(int, open(0).read().split())))\nexit()", output=b"3\n"),
    Row(
        "devices.py",
        "AC",
        "open('/dev/null', 'w').write('x')\nopen('/dev/stdout', 'w').write(open('/dev/stdin').read())",
        output=b"1 2\n",
    ),
    Row("korean.py", "AC", "print(input())", input="미로\n".encode(), output="미로\n".encode()),
    Row(
        "debug_line.py",
        "AC",
        "import sys\nprint('MemoryError? RecursionError?', file=sys.stderr)\nprint(3)",
        output=b"3\n",
    ),
    Row(
        "pool.py",
        "AC",
        "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(1) as p: print(p.apply(abs, [-3]))",
        output=b"3\n",
    ),
    Row(
        "deep.py",
        "AC",
        "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1) + 1\nprint(f(200000))",
        output=b"200000\n",
    ),
    Row("loop.py", "TLE", PY_SPIN, "CPU", BRIEF),
    Row(
        "hog.py",
        "MLE",
        "import time\na = [b'x' * 2**20 + bytes(i) for i in range(300)]\ntime.sleep(5)",
        "",
        SMALL,
    ),
    Row("refused_memory.py", "MLE", "a = [0] * 10**15", "MemoryError"),
    Row("flood.py", "OLE", "for _ in range(10**6): print('x' * 99)"),
    Row(
        "index.py",
        "RE",
        "def f():\n    return [][0]\nf()",
        "^IndexError: list index out of range at line 2$",
    ),
    Row("in_library.py", "RE", "import json\n\njson.loads('{')", "JSONDecodeError.* at line 3$"),
    Row("recursion.py", "RE", "def f(): f()\nf()", "stack overflow: RecursionError"),
    Row(
        "thread.py",
        "RE",
        "import threading\nthreading.Thread(target=lambda: 1 // 0).start()",
        "ZeroDivisionError.* at line 2",
    ),
    Row(
        "crash_after_flood.py",
        "RE",
        "import sys\nsys.stderr.write('noise\\n' * 10**6)\nint('x')",
        "ValueError.* at line 3",
    ),
    Row(
        "escape_codes.py",
        "RE",
        "raise ValueError('\\x1b[2J')",
        r"^ValueError: \\x1b\[2J at line 1$",
    ),
    Row("syntax.py", "CE", "x = 1\nprint(x", r"syntax\.py:2:6: SyntaxError"),
    Row("outside_function.py", "CE", "return 1", "outside function"),
    Row("pypy_sum.py", "AC", pypy("import sys\nprint(sys.implementation.name)"), output=b"pypy\n"),
    Row(
        "pypy_garbage.py",
        "AC",
        pypy("a = [0] * 30\nfor i in range(300): a[i % 30] = 'x' * (2**20 + i)"),
        "",
        MANAGED,
    ),
    Row("pypy_hog.py", "MLE", pypy("a = ['x' * (2**20 + i) for i in range(500)]"), "", MANAGED),
    Row("pypy_loop.py", "TLE", pypy(PY_SPIN), "", BRIEF),
    Row("pypy_key.py", "RE", pypy("{}[1]"), "KeyError: 1 at line 2"),
    Row("pypy_syntax.py", "CE", pypy("def f(:"), r"pypy_syntax\.py:2:6: SyntaxError"),
]

# One build serves several rows: the input says what to do.
JAVA = java(
    """switch (new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine()) {
    case "index": System.out.println(args[1]); break;
    case "thread": new Thread(() -> { throw new IllegalStateException("lost"); }).start(); break;
    case "deep": System.out.print(dive(1000000)); break;
    case "endless": dive(-1); break;
    case "loop": for (long t = System.nanoTime(); System.nanoTime() - t < 2e10;); break;
    case "sleep": Thread.sleep(30000); break;
    case "hog": for (int i = 0; i < 500; i++) kept[i] = new byte[1 << 20]; break;
    case "garbage": for (int i = 0; i < 500; i++) kept[i % 50] = new byte[1 << 20]; break;
    case "flood": for (int i = 0; i < 2000; i++) System.out.println("x".repeat(9999)); break;
    default: System.out.print("미로"); }""",
    "static byte[][] kept = new byte[500][];\nstatic int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }",
)
KOTLIN = """package boj.gold
fun main() {
    when (readLine()) {
        "index" -> println(IntArray(1)[2])
        "hog" -> println(List(500) { ByteArray(1 shl 20) }.size)
        else -> print(seen.apply { add(3) }.sum())
    }
    if (readLine() == "exit") kotlin.system.exitProcess(0)
}
val seen = mutableListOf<Int>()
"""
JVM_ROWS = [
    Row("Korean.java", "AC", JAVA, output="미로".encode()),
    Row("Index.java", "RE", JAVA, "^ArrayIndexOutOfBoundsException.* at line 3$", input=b"index"),
    Row("Thread.java", "RE", JAVA, "IllegalStateException: lost at line 4", input=b"thread"),
    Row("Deep.java", "AC", JAVA, input=b"deep", output=b"1000000"),
    Row("Endless.java", "RE", JAVA, "stack overflow", Limits(10, 200), b"endless"),
    Row("Loop.java", "TLE", JAVA, "CPU", Limits(0.4, 256), b"loop"),
    Row("Sleep.java", "TLE", JAVA, "", Limits(0.4, 256), b"sleep"),
    Row("Hog.java", "MLE", JAVA, "", MANAGED, b"hog"),
    Row("Garbage.java", "AC", JAVA, "", MANAGED, b"garbage"),
    Row("Flood.java", "OLE", JAVA, input=b"flood"),
    Row("Typo.java", "CE", java("int x = y;"), r"Typo\.java:2:67: error"),
    Row("sum.kt", "AC", KOTLIN, output=b"3"),
    Row("index.kt", "RE", KOTLIN, "IndexOutOfBounds.* at line 4", input=b"index"),
    Row("hog.kt", "MLE", KOTLIN, "", MANAGED, b"hog"),
]

JAVASCRIPT_ROWS = [
    Row(
        "echo.js",
        "AC",
        "process.stdout.write(require('fs').readFileSync('/dev/stdin'))",
        output=b"1 2\n",
    ),
    Row(
        "module.mjs",
        "AC",
        "import fs from 'fs';\nprocess.stdout.write(fs.readFileSync(0))",
        output=b"1 2\n",
    ),
    Row(
        "deep.js",
        "AC",
        "const f = n => n && f(n - 1) + 1;\nconsole.log(f(200000))",
        output=b"200000\n",
    ),
    Row(
        "garbage.js",
        "AC",
        "const a = [];\nfor (let i = 0; i < 500; i++) a[i % 25] = new Array(1 << 17).fill(i);",
        "",
        MANAGED,
    ),
    Row("loop.js", "TLE", "for (const t = Date.now(); Date.now() - t < 20000;);", "CPU", BRIEF),
    Row(
        "heap.js",
        "MLE",
        "const a = [];\nfor (let i = 0; i < 500; i++) a.push(new Array(1 << 17).fill(i));",
        "",
        MANAGED,
    ),
    Row(
        "typed_array.js",
        "MLE",
        "new Uint8Array(600 << 20).fill(1);\nsetTimeout(() => {}, 5000)",
        "",
        MANAGED,
    ),
    Row("flood.js", "OLE", "for (let i = 0; i < 2000; i++) console.log('x'.repeat(9999));"),
    Row("undefined.js", "RE", "let a;\na.b;", "^TypeError.* at line 2$"),
    Row("recursion.js", "RE", "const f = () => f() + 1;\nf();", "stack overflow"),
    Row("syntax.js", "CE", "let a;\nlet = = 1;", r"syntax\.js:2"),
]

RUST = """fn dive(n: i64) -> i64 { if n == 0 { 0 } else { opaque(dive(n - 1)) + 1 } }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    match line.as_str() {
        "index" => print!("{}", vec![1][line.len()]),
        "endless" => print!("{}", dive(-1)),
        "hog" => print!("{}", opaque(vec![1u8; 600 << 20]).len()),
        _ => print!("{}", dive(1000000)),
    }
}
fn opaque<T>(x: T) -> T { unsafe { std::ptr::read_volatile(&*std::mem::ManuallyDrop::new(x)) } }
"""
GO = go(
    """var word string; fmt.Scan(&word); kept := make([][]byte, 500)
    switch word {
    case "index": fmt.Print(kept[len(word)*1000])
    case "hog": for i := range kept { kept[i] = bytes.Repeat([]byte{1}, 1<<20) }
    case "garbage": for i := 0; i < 600; i++ { kept[i%90] = bytes.Repeat([]byte{1}, 1<<20) }
    }
    fmt.Print(len(kept) + len(kept[len(word)])/2000000)""",
    'import ("bytes"; "fmt")',
)
CSHARP = "class Program { static void Main() { %s } }"
OTHER_ROWS = [
    Row("deep.rs", "AC", RUST, output=b"1000000"),
    Row("index.rs", "RE", RUST, "panicked.*index out of bounds.* at line 6", input=b"index"),
    Row("endless.rs", "RE", RUST, "stack overflow", SMALL, b"endless"),
    Row("hog.rs", "MLE", RUST, "", SMALL, b"hog"),
    Row("types.rs", "CE", 'fn main() {\n let x: i32 = "";\n}', r"types\.rs:2"),
    Row("plain.go", "AC", GO, output=b"500"),
    Row("index.go", "RE", GO, "index out of range.* at line 5", input=b"index"),
    Row("hog.go", "MLE", GO, "", SMALL, b"hog"),
    Row("garbage.go", "AC", GO, "", MANAGED, b"garbage"),
    Row("unused.go", "CE", go("x := 1"), r"unused\.go:3"),
    Row("library.go", "CE", "package library\n", "no `main`"),
    Row("plain.cs", "AC", CSHARP % "System.Console.Write(3);", output=b"3"),
    Row("types.cs", "CE", CSHARP % 'int x = "";', r"types\.cs"),
    Row("plain.rb", "AC", "print gets.split.sum(&:to_i)", output=b"3"),
    Row("hog.rb", "MLE", 'kept = Array.new(400) { "x" * (1 << 20) }', "", SMALL),
    Row("syntax.rb", "CE", "def f(", r"syntax\.rb"),
    Row("plain.ts", "AC", "const n: number = 3;\nconsole.log(n);", output=b"3\n"),
    Row("syntax.ts", "CE", "const = 3;", r"syntax\.ts"),
]

ROWS = [*C_ROWS, *CPP_ROWS, *PYTHON_ROWS, *JVM_ROWS, *JAVASCRIPT_ROWS, *OTHER_ROWS]
