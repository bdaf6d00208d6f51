import re
from pathlib import Path

import pytest

from judge.model import Limits, Run, Stop, Verdict
from judge.programs.build import CompileError, build
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.values import replace
from tests.programs.samples import LANGUAGES, source_of
from tests.programs.verdict_table import ROWS
from tests.support import need


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.file)
def test_verdict_on_both_backends(row, tmp_path, monkeypatch):
    source = source_of(tmp_path, row.file, row.text)
    need(*source.language.tools)
    for backend in ("linux", "portable"):
        monkeypatch.setenv("JUDGE_BACKEND", backend)
        if row.verdict == "CE":  # or the second backend would only read the first one's result
            monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / backend))
        program = build(source, sanitize=row.sanitize)
        if isinstance(program, CompileError):
            verdict, reason, output = "CE", program.message, None
        else:
            with Runner() as runner:
                run = runner.run(program, row.input, row.limits)
            result = run_verdict(run, row.limits, source)
            verdict, reason, output = result.verdict, result.reason, run.stdout
            assert str(program.folder).encode() not in run.stderr or row.sanitize
        assert verdict == row.verdict, f"{backend}: {reason}"
        assert re.search(row.reason, reason), f"{backend}: {reason}"
        assert "submitted." not in reason
        assert row.output is None or output == row.output, backend


def test_the_table_covers_every_language(tmp_path):
    covered = {source_of(tmp_path, row.file, row.text).language.key for row in ROWS}
    assert covered == set(LANGUAGES)


@pytest.mark.parametrize(
    ("changes", "verdict", "reason"),
    [
        ({"cpu_seconds": 1.0, "memory_mb": 64}, Verdict.AC, ""),
        ({"wall_seconds": 30}, Verdict.AC, ""),
        ({"cpu_seconds": 1.01}, Verdict.TLE, "used 1.01 s"),
        ({"memory_mb": 65}, Verdict.MLE, "used 65 MB"),
        ({"memory_mb": 65, "stopped": Stop.CPU, "exit_code": -9}, Verdict.MLE, "65 MB"),
        ({"exit_code": -11, "memory_mb": 65}, Verdict.RE, "stack overflow"),
        ({"exit_code": -11, "memory_mb": 200}, Verdict.MLE, "200 MB"),
        ({"exit_code": 0xC00000FD}, Verdict.RE, "stack overflow"),
        ({"exit_code": 0xC0000005}, Verdict.RE, "invalid memory access"),
        ({"exit_code": -6, "stderr": b"is it std::bad_alloc?\n"}, Verdict.RE, "SIGABRT"),
        ({"exit_code": -9, "stopped": Stop.ASKED}, Verdict.RE, "stopped by the judge"),
    ],
)
def test_measurements_at_the_edges(changes, verdict, reason):
    run = replace(Run(0, None, 0.1, 0.1, 5, b"", b""), **changes)
    result = run_verdict(run, Limits(1, 64), Source("a", Path("a.cpp"), "", LANGUAGES["cpp"]))
    assert (result.verdict, result.run) == (verdict, run)
    assert result.stack_overflow == (reason == "stack overflow")
    assert reason in result.reason
