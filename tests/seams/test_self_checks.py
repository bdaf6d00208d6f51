"""What every self-check promises, checked for each one that is registered."""

import pickle
from dataclasses import dataclass

import pytest

from judge.inputs.stages import Stage
from judge.running.job import Submission
from judge.running.subject import Setup
from judge.self_checks.check import Runs
from judge.self_checks.registry import CHECKS, checks_for
from judge.tasks.self_checks import decide, prepare
from judge.tasks.suspects import Suspect
from judge.values import replace
from tests.support import need

FORMAT, WHERE = "T; [T] { N; A[N] }", "1 <= T, N <= 5; 1 <= A <= 2*10^9"
INPUT = b"2\n3\n2000000000 2000000000 7\n2\n1 5\n"
SUMS = """#include <stdio.h>
int a[5];
int main() {
    int t, n;
    long long sum = 0;
    scanf("%d", &t);
    while (t--) {
        long long best[1];
        best[0] = sum = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]), sum += a[i];
        printf("%lld\\n", sum + best[0]);
    }
}
"""
STREAMS = """#include <cstdio>
#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);
    int t;
    std::cin >> t;
    std::cout << t << std::endl;
    printf("done\\n"), fflush(stdout);
}
"""


@dataclass
class Specimen:
    """A right program, and the edit that gives it the fault."""

    edit: tuple[str, str]
    says: str
    smallest: bytes | None = None
    text: str = SUMS
    name: str = "mine.c"


SPECIMENS = {
    "test cases alone": Specimen(
        ("best[0] = sum = 0", "best[0] = 0"),
        "test case 2 prints 1 alone, and 2 after test case 1: "
        "something is not reset, probably `sum`",
        b"2\n1\n1\n1\n1\n",
    ),
    "synchronised streams": Specimen(
        ("t << std::endl", 't << "\\n"'),
        "mixes printf and cout after sync_with_stdio(false) at line 4",
        b"1\n1\n1\n",
        STREAMS,
        "mine.cpp",
    ),
    "sanitizers": Specimen(("a[5]", "a[2]"), "global-buffer-overflow at line 11"),
    "filled memory": Specimen(
        ("best[0] = sum", "sum"), "`best` (line 8) is read before it is set", b"1\n1\n1\n"
    ),
    "wider integers": Specimen(
        ("long long sum", "int sum"), "at line 11, which does not fit in 32 bits"
    ),
}
each_check = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)


def problem_of(arena, check, is_faulty):
    need("g++")
    specimen = SPECIMENS[check.name]
    text = specimen.text.replace(*specimen.edit) if is_faulty else specimen.text
    problem = arena.problem({specimen.name: text}, format=FORMAT, where=WHERE)
    return replace(problem, reference=None), Submission(0, Setup(problem.limits))


@each_check
def test_it_finds_its_fault_shrinks_it_and_names_the_line(arena, check):
    problem, submission = problem_of(arena, check, is_faulty=True)
    specimen = SPECIMENS[check.name]
    assert check in checks_for(problem, problem.solutions[0].source)
    with arena.job(problem) as job:
        assert prepare(job, submission, check) is None
        suspect = Suspect(Stage.SMALL, "case 1", INPUT, None)
        failure = decide(job, submission, check, suspect, 1, bool(specimen.smallest))
    assert specimen.says in failure.result.reason and failure.result.line
    assert failure.input == (specimen.smallest or INPUT)
    assert (failure.conflict.check, failure.answer) == (check.name, None)
    assert len({output for _, output in failure.conflict.sides}) == 2 * check.compares_outputs
    assert pickle.loads(pickle.dumps(failure)) == failure


@each_check
def test_it_clears_the_right_program_after_a_real_comparison(arena, check):
    problem, submission = problem_of(arena, check, is_faulty=False)
    with arena.job(problem) as job:
        assert prepare(job, submission, check) is None
        runs = Runs(job, submission)
        assert check.conflict(runs, check.reshaped(problem, INPUT)) is None
        assert runs.conclusive and not job.notices


@each_check
def test_a_program_that_always_crashes_is_never_counted_as_checked(arena, check):
    need("gcc")
    problem = arena.problem({"mine.c": "int main() { return 3; }"}, format=FORMAT, where=WHERE)
    with arena.job(problem) as job:
        runs = Runs(job, Submission(0, Setup(problem.limits, cold=True)))
        conflict = check.conflict(runs, INPUT)
        assert not runs.conclusive and not (conflict and conflict.sides)
