"""Warm workers against fresh processes: the same output for every way of writing a program."""

from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from judge.model import Limits, Verdict
from judge.process.backend import backend_name
from judge.programs.build import Program, build
from judge.programs.languages import allowed_limits, load_languages
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.programs.warm import WarmUnavailable, WarmWorker, can_run_warm
from judge.programs.warm.python_analysis import analyse_python
from judge.values import replace
from tests.programs.verdict_table import KOTLIN
from tests.support import need

pytestmark = pytest.mark.skipif(backend_name() != "linux", reason="warm workers need Linux")

LIMITS = Limits(seconds=5, memory_mb=96, output_mb=1)
PATIENCE = 10
INPUTS = [b"3 4\n5 6\n70 80\n", b"1 2\n", b"9 9\r\n8 8"]
TOOLS = {
    "python": (),
    "pypy": ("pypy3",),
    "c": ("gcc",),
    "cpp": ("g++",),
    "java": ("javac", "java"),
    "kotlin": ("kotlinc", "javac", "java"),
    "javascript": ("node",),
}


def source_of(key, text):
    return Source("Main", Path("Main"), dedent(text), load_languages()[key])


def program_of(key, text):
    need(*TOOLS[key])
    program = build(source_of(key, text))
    assert isinstance(program, Program), program
    assert can_run_warm(program)
    return program


def worker_of(program):
    return closing(WarmWorker(program, allowed_limits(program.source.language, LIMITS)))


def fresh_outputs(program, inputs):
    limits = allowed_limits(program.source.language, LIMITS)
    with Runner() as runner:
        runs = [runner.run(program, input, limits) for input in inputs]
    clean = [run_verdict(run, limits, program.source).verdict is Verdict.AC for run in runs]
    return [run.stdout if ok else None for run, ok in zip(runs, clean, strict=True)]


def assert_agrees(program, inputs=INPUTS):
    expected = fresh_outputs(program, inputs)
    assert None not in expected
    assert any(expected)
    with worker_of(program) as worker:
        assert worker.run(inputs * 2, PATIENCE) == expected * 2
        assert worker.run(inputs[-1:], PATIENCE) == expected[-1:]


def assert_costs_one_case(program, faults):
    """The program echoes "ok", and misbehaves as each fault's name says."""
    with worker_of(program) as worker:
        for fault in faults:
            patience = 0.5 if fault == "hang" else PATIENCE
            assert worker.run([b"ok\n"], PATIENCE) == [b"ok\n"], fault
            outputs = worker.run([b"ok\n", f"{fault}\n".encode(), b"ok\n"], patience)
            assert outputs == [b"ok\n", None], fault
        assert worker.run([b"ok\n"] * 2, PATIENCE) == [b"ok\n"] * 2


def test_a_batch_that_was_begun_answers_no_other_inputs():
    with worker_of(program_of("python", "print(input())")) as worker:
        for begun in ([b"a"], [b"a"], [b"b"], [b"a", b"b"], [b"a"]):
            worker.begin(begun)
            assert worker.run([b"a"], PATIENCE) == [b"a\n"]


def as_cases(programs):
    return [pytest.param(text, id=name) for name, text in programs.items()]


FAULTS = ["crash", "status", "flood", "hog", "hang"]

PYTHON_IDIOMS = {
    "open": "out = open(1, 'w')\nprint(open(0).read().split(), file=out)",
    "readline": "import sys\ninput = sys.stdin.readline\nprint(repr(input()), __name__)",
    "os.read": "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
    "mmap": "import mmap\nprint(mmap.mmap(0, 0, access=mmap.ACCESS_READ).read())",
    "files": """
        import sys
        sys.stdin = open('input.txt')
        print(input(), open('/dev/stdin').read())
    """,
    "exit": "print(input())\ntry: exit()\nfinally: print('finally')",
    "os._exit": "import os\nprint(input(), flush=True)\nprint('lost')\nos._exit(0)",
    "caught os._exit": """
        import os
        print(input(), flush=True)
        for _ in range(10**9):
            try: os._exit(0)
            except: pass
    """,
    "atexit": """
        import atexit, io, sys
        sys.stdout = kept = io.StringIO()
        atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))
        print(input())
        quit()
    """,
    "thread": """
        import sys, threading, time
        def down(n): return n and 1 + down(n - 1)
        def main():
            time.sleep(0.005)
            print(input(), down(20000))
        print(threading.stack_size(1 << 25))
        sys.setrecursionlimit(10**5)
        threading.Thread(target=main).start()
    """,
    "closed": "import os, sys\nprint(input())\nsys.stdin.close(); sys.stdout.close(); os.close(1)",
    "rewrapped": """
        import io, sys
        sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')
        def main(): print(input(), '미로')
        main()
    """,
    "FastIO": """
        import io, os, sys
        class FastIO(io.IOBase):
            def __init__(self): self.kept = io.BytesIO()
            def write(self, text): self.kept.write(text.encode())
            def flush(self):
                os.write(1, self.kept.getvalue())
                self.kept = io.BytesIO()
        sys.stdout = FastIO()
        print(input())
    """,
}
PYTHON_LEAKS = {
    "unread input": "import sys\nprint(sys.stdin.read(2), sys.stdin.tell())",
    "unread bytes": "import sys\nprint(sys.stdin.buffer.read(2), file=sys.stderr)\nprint(input())",
    "iterated": "import sys\nprint(next(sys.stdin))",
    "reconfigured": "import sys\nprint(input())\nsys.stdout.reconfigure(newline='\\r\\n')",
    "patched stream": "import sys\nout = sys.stdout\nprint(input())\nout.write = len",
    "global": "seen = globals().get('seen', '') + input()\nprint(seen)",
    "builtins": "import builtins as b\nb.seen = getattr(b, 'seen', '') + input()\nprint(seen)",
    "alias": "import math\nm = math\nm.pi += int(input()[0])\nprint(math.pi)",
    "class": """
        from collections import Counter
        c = Counter
        c.seen = getattr(c, 'seen', '') + input()
        print(c.seen)
    """,
    "list": "import sys\nsys.argv.append(input())\nprint(sys.argv[1:])",
    "environ": "import os\nprint(os.environ.get('SEEN'))\nos.environ['SEEN'] = input()",
    "decimal": """
        from decimal import *
        print(Decimal(1) / 3)
        getcontext().prec = int(input()[0])
    """,
    "random": "import random\nprint(random.random() == random.Random(1).random())\nrandom.seed(1)",
    "fileinput": "import fileinput\nprint(next(fileinput.input()))",
    "held by a library": """
        import os, sys
        def main(): pass
        os.path.join.__annotations__['kept'] = main
        out = open(1, 'w', closefd=False)
        print(input(), flush=True)
    """,
    "depth": """
        import sys
        def down(n):
            try: return down(n + 1)
            except RecursionError: return n
        print(down(1), sys.getrecursionlimit())
        sys.setrecursionlimit(2000 + int(input()[0]))
        print(down(1), sys.getrecursionlimit())
    """,
    "daemon": """
        import os, threading, time
        def late():
            time.sleep(2)
            os.write(1, b'late')
        threading.Thread(target=late, daemon=True).start()
        print(input(), threading.active_count())
    """,
}
PYTHON_FAULTS = """
    import sys, time
    word = input()
    if word == 'crash': 1 / 0
    if word == 'status': sys.exit(3)
    if word == 'flood': print('x' * (2 << 20))
    if word == 'hog': kept = b'x' * (300 << 20)
    if word == 'hang': time.sleep(20)
    print(word)
"""


@pytest.mark.parametrize("text", as_cases(PYTHON_IDIOMS | PYTHON_LEAKS))
def test_python_agrees(text):
    assert_agrees(program_of("python", text))


@pytest.mark.parametrize("name", ["open", "exit", "atexit", "thread", "closed", "FastIO"])
def test_pypy_agrees(name):
    assert_agrees(program_of("pypy", PYTHON_IDIOMS[name]))


@pytest.mark.parametrize("name", sorted(PYTHON_IDIOMS.keys() - {"caught os._exit"}))
def test_ordinary_python_stays_in_one_process(name):
    text = f"{dedent(PYTHON_IDIOMS[name])}\n"
    assert not analyse_python(source_of("python", text)).isolated
    program = program_of("python", f"import os\nos.write(1, b'%9d' % os.getpid())\n{text}")
    with worker_of(program) as worker:
        assert len({output[:9] for output in worker.run(INPUTS, PATIENCE)}) == 1


@pytest.mark.parametrize("prefix", ["", "import signal\n"], ids=["in process", "forked"])
def test_python_fault_costs_one_case(prefix):
    assert_costs_one_case(program_of("python", prefix + dedent(PYTHON_FAULTS)), FAULTS)


@pytest.mark.parametrize(
    ("package", "late", "use"),
    [
        ("collections", "import collections.abc", "collections.abc.Hashable"),
        ("collections as c", "import typing", "c.abc.Hashable"),
        ("urllib", "from urllib import parse", "urllib.parse.quote"),
        ("xml.dom", "import xml.dom.minidom", "xml.dom.minidom.parse"),
    ],
)
def test_a_submodule_is_missing_until_the_case_imports_it(package, late, use):
    text = f"import {package}\nif input() == 'import':\n    {late}\nprint(bool({use}))"
    program, inputs = program_of("python", text), [b"import\n", b"import\n", b"skip\n"]
    with worker_of(program) as worker:
        assert worker.run(inputs, PATIENCE) == [b"True\n", b"True\n", None]
    assert fresh_outputs(program, inputs) == [b"True\n", b"True\n", None]


def test_large_inputs_and_outputs():
    inputs = [b"a" * (12 << 20), b"", *[bytes([65 + k]) * 900_000 for k in range(12)]]
    text = "import os\nos.write(1, open(0, 'rb').read()[:900_000])"
    with worker_of(program_of("python", text)) as worker:
        assert worker.run(inputs, PATIENCE) == [input[:900_000] for input in inputs]
        assert worker.run([], PATIENCE) == []


def test_a_program_that_writes_files_is_refused():
    program = program_of("python", "with open('seen', 'a') as file: print(file.tell(), file=file)")
    with worker_of(program) as worker:
        for _ in range(2):
            with pytest.raises(WarmUnavailable, match="writes files"):
                worker.run(INPUTS, PATIENCE)


def test_a_program_that_always_leaves_a_process_is_refused():
    text = "import os, time\nif os.fork() == 0: time.sleep(5); os._exit(0)\nprint(input())"
    with worker_of(program_of("python", text)) as worker:
        assert worker.run([b"1\n", b"2\n"], PATIENCE) == [b"1\n", b"2\n"]
        with pytest.raises(WarmUnavailable, match="behind"):
            worker.run([b"1\n"] * 50, PATIENCE)


CPP = r"""
    #include <cstdlib>
    #include <iostream>
    #include <string>
    #include <thread>
    #include <vector>
    int counter = 5, zeros[3000000], huge[40000000];
    thread_local int local = 7;
    struct Global {
        std::vector<int> values{1, 2};
        Global() { std::cout << "constructed\n"; }
        ~Global() { std::cout << "destroyed " << values.size() << '\n'; }
    } global;
    int down(int n) { volatile char pad[200]; pad[0] = 1; return n ? down(n - 1) + pad[0] : 0; }
    int main() {
        std::ios::sync_with_stdio(false);
        int a, b;
        std::cin >> a >> b;
        global.values.push_back(a);
        static int calls;
        std::cout << ++counter << ++local << ++calls << ' ' << std::rand() << '\n';
        for (int i = 0; i < 10; i++) std::cout << zeros[i * 290000]++ << huge[i * 3900000]++;
        for (int size : {100, 100000, 3000000}) {
            volatile char *left = static_cast<char *>(std::malloc(size));
            std::cout << int(left[size - 1]);
            left[size - 1] = 1;
        }
        if (a == 3) std::thread([&] { std::cout << down(b * 1000) << local; }).join();
        std::cout << down(a * 5000) << '\n';
        if (a == 1) std::exit(0);
    }
"""
C = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    unsigned sleep(unsigned);
    int read, write, time;
    char word[99];
    int main(void) {
        freopen("input.txt", "r", stdin);
        scanf("%98s", word);
        if (!strcmp(word, "crash")) abort();
        if (!strcmp(word, "status")) return 3;
        if (!strcmp(word, "flood")) for (int i = 0; i < 2 << 20; i++) putchar('x');
        if (!strcmp(word, "hang")) sleep(20);
        if (!strcmp(word, "hog")) {
            volatile char *kept = malloc(150 << 20);
            for (int i = 0; i < 150 << 20; i += 4096) kept[i] = 1;
        }
        puts(word);
        return read++ + write++ + time++;
    }
"""


def test_cpp_agrees():
    assert_agrees(program_of("cpp", CPP))


def test_c_agrees_and_a_fault_costs_one_case():
    program = program_of("c", C)
    assert_agrees(program)
    assert_costs_one_case(program, FAULTS)


@pytest.mark.parametrize("flags", [(), ("-DJUDGE_PLAIN_FORK",)], ids=["shared memory", "fork"])
def test_a_dynamic_program_is_linked_with_the_server(flags):
    need("gcc")
    source = source_of("c", C)
    language = replace(source.language, choices=(), compile=(*source.language.compile, *flags))
    assert_agrees(build(replace(source, language=language)))


JAVA = """
    package maze;
    import java.io.*;
    import java.util.*;
    public class Main {
        static int calls;
        static final List<String> seen = new ArrayList<>();
        static Scanner in = new Scanner(System.in);
        static class Helper { static long total; %s }
        public static void main(String[] args) throws Exception {
            String word = in.next();
            seen.add(word);
            if (word.equals("ok")) { System.out.println(word); return; }
            System.out.println(seen + " " + ++calls + ++Helper.total + System.getProperty("seen"));
            System.setProperty("seen", word);
            switch (word) {
                case "exit":
                    try { System.exit(0); } finally { System.out.println("never"); }
                case "halt": Runtime.getRuntime().halt(0);
                case "close": in.close(); System.out.close(); break;
                case "unflushed": for (int i = 0; i < 9000; i++) System.out.write('x'); break;
                case "descriptor":
                    try (PrintWriter out = new PrintWriter(new FileWriter(FileDescriptor.out))) {
                        out.print(new FileInputStream(FileDescriptor.in).read());
                    }
                    break;
                case "file":
                    System.setIn(new FileInputStream("dev/stdin"));
                    System.out.println(new Scanner(System.in).next());
                    break;
                case "thread":
                    new Thread(null, () -> System.out.println(down(100000)), "", 1 << 26).start();
                    break;
                case "daemon":
                    Thread daemon = new Thread(() -> { nap(); System.out.println("late"); });
                    daemon.setDaemon(true);
                    daemon.start();
                    break;
                case "crash": new Thread(() -> { throw new Error(); }).start(); break;
                case "status": System.exit(3);
                case "flood": System.out.print(new char[2 << 20]); break;
                case "hog": System.out.print(new long[100 << 20].length); break;
                case "hang": nap();
            }
        }
        static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
        static void nap() { try { Thread.sleep(20000); } catch (InterruptedException e) {} }
    }
"""


@pytest.mark.parametrize(
    "helper", ["", "static { total = calls + 10; }"], ids=["statics reset", "class loader"]
)
def test_java_agrees_and_a_fault_costs_one_case(helper):
    program = program_of("java", JAVA % helper)
    words = "exit halt close unflushed descriptor file thread daemon plain"
    assert_agrees(program, [word.encode() for word in words.split()])
    assert_costs_one_case(program, ["status"] if helper else FAULTS)


def test_java_with_a_shutdown_hook_is_refused():
    text = """
        public class Main {
            public static void main(String[] args) {
                Runtime.getRuntime().addShutdownHook(new Thread());
            }
        }
    """
    with (
        worker_of(program_of("java", text)) as worker,
        pytest.raises(WarmUnavailable, match="addShutdownHook"),
    ):
        worker.run(INPUTS, PATIENCE)


def test_kotlin_agrees():
    """The text is that of the verdicts' tests, as a Kotlin build takes ten seconds."""
    assert_agrees(program_of("kotlin", KOTLIN), [b"1\n", b"1\nexit\n", b"1\n2\n"])


NODE_PROGRAMS = {
    "readline": """
        const {stdin: input, stdout: output} = process;
        const rl = require('readline').createInterface({input, output});
        const lines = [];
        rl.on('line', (line) => lines.push(line)).on('close', () => {
            console.log(lines, '%d');
            process.exit();
        });
    """,
    "exit in a callback": """
        require('readline').createInterface({input: process.stdin}).on('line', (line) => {
            setTimeout(() => console.log('never'), 3000);
            process.on('exit', () => console.log('leaving'));
            try { console.log(line); process.exit(0); } catch { console.log('caught'); }
        });
    """,
    "for await": """
        const process = require('node:process');
        (async () => {
            for await (const line of require('readline').createInterface({input: process.stdin})) {
                await new Promise((resolve) => setTimeout(resolve, 1));
                process.stdout.write(line + '|');
            }
            process.exit(0);
        })();
    """,
    "events": """
        let text = '';
        process.stdin.setEncoding('utf8').on('data', (part) => text += part);
        process.stdin.on('end', () => console.table([text]));
    """,
    "files": """
        const fs = require('fs');
        for (const name of [0, '/dev/stdin', 'dev/stdin']) fs.writeSync(1, fs.readFileSync(name));
        fs.readFile('input.txt', (_, data) => {
            console.log(data, require.main === module);
            fs.closeSync(0);
        });
    """,
    "leaks": """
        const fs = require('fs'), M = Math;
        console.log(typeof seen, [].last, M.seen, fs.seen, [2, 10].sort(), process.env.SEEN);
        seen = M.seen = fs.seen = process.env.SEEN = fs.readFileSync(0, 'utf8');
        Array.prototype.last = 1;
        Array.prototype.sort = () => 'replaced';
        console.log = null;
    """,
    "leaks into members": """
        console.log(Math.max.memo, require('fs').constants.seen);
        Math.max.memo = require('fs').constants.seen = 1;
    """,
    "lasting leak": """
        console.log([].fixed);
        Object.defineProperty(Array.prototype, 'fixed', {value: 1});
    """,
}
NODE_FAULTS = """
    const word = require('fs').readFileSync(0, 'utf8').trim();
    if (word == 'crash') Promise.reject(new Error());
    if (word == 'status') process.exitCode = 3;
    if (word == 'flood') console.log('x'.repeat(2 << 20));
    if (word == 'hog') Buffer.alloc(400 << 20, 1);
    if (word == 'hang') setTimeout(() => {}, 20000);
    console.log(word);
"""


@pytest.mark.parametrize("text", as_cases(NODE_PROGRAMS))
def test_node_agrees(text):
    assert_agrees(program_of("javascript", text))


def test_node_fault_costs_one_case():
    assert_costs_one_case(program_of("javascript", NODE_FAULTS), FAULTS)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("require('worker_threads');", "worker_threads"),
        ("console.log(RegExp.$1);", "the last match"),
        ("const {lastMatch} = RegExp;", "the last match"),
        ("require('util').inspect.defaultOptions.depth++;", "defaultOptions"),
    ],
)
def test_node_with_state_that_cannot_be_reset_is_refused(text, reason):
    with (
        worker_of(program_of("javascript", text)) as worker,
        pytest.raises(WarmUnavailable, match=reason),
    ):
        worker.run(INPUTS, PATIENCE)


ECHOES = {
    "python": "import sys\nprint(sys.stdin.read().split(), open('input.txt').read().split())",
    "java": """public class Main { static int runs;
        public static void main(String[] a) throws Exception {
        System.out.println(System.in.readAllBytes().length + " " + ++runs); } }""",
    "javascript": "console.log(require('fs').readFileSync(0, 'utf8').split(/\\s+/));",
}


@pytest.mark.parametrize("key", ECHOES)
def test_the_portable_backend_has_warm_workers_too(key, monkeypatch):
    monkeypatch.setenv("JUDGE_BACKEND", "portable")
    ballast = b"." * (300 << 20)  # the judge's own memory is not the program's
    assert_agrees(program_of(key, ECHOES[key]))
    del ballast


def test_on_the_portable_backend_a_fault_costs_one_case(monkeypatch):
    monkeypatch.setenv("JUDGE_BACKEND", "portable")
    text = """
        import os, time
        word = input()
        if word == "hang": time.sleep(5)
        if word == "flood": print("x" * 3_000_000)
        if word == "status": os._exit(3)
        assert word != "crash"
        print(word)
    """
    assert_costs_one_case(program_of("python", text), ["crash", "status", "flood", "hang"])
