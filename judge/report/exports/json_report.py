"""The object that `--json` prints. Scripts depend on its keys: add to them, change none."""

import json
from typing import Any

from judge.inputs.stages import Stage
from judge.report.messages import failure_words, run_words, words
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.status import is_judged, status_of
from judge.report.terminal.output import say
from judge.results import Failure, Matrix, Outcome, Report

SCHEMA = 1
MAX_TEXT_BYTES = 1 << 16

Object = dict[str, Any]


def emit(value: object) -> None:
    # ASCII only, so no control character reaches a terminal and no encoding can fail.
    say(json.dumps(value, indent=2))


def report_object(report: Report, replay: Replay) -> Object:
    coverage = report.coverage
    return {
        "schema": SCHEMA,
        "problem": report.problem.id,
        "seed": report.seed,
        "cases": report.cases,
        "seconds": round(report.seconds, 3),
        "results": [
            result_object(report, outcome, replay)
            for outcome in report.outcomes
            if is_judged(outcome)
        ],
        "skipped": [
            {"solution": outcome.solution.name, "reason": why}
            for outcome in report.outcomes
            if (why := run_words.why_unjudged(outcome))
        ],
        "coverage": {
            "stages": run_words.in_stage_order(coverage.cases),
            "tiny": word(coverage.tiny) if coverage.tiny else "",
            "answers": [{"answer": answer, "count": n} for answer, n in coverage.answers],
            "answered": coverage.answered,
            "distinct_answers": coverage.distinct_answers,
        },
        "matrix": _matrix(report.matrix) if report.matrix else None,
        "warnings": list(map(word, report.warnings)),
        "gaps": list(map(word, report.gaps)),
        "complete": report.complete,
        "interrupted": report.interrupted,
        "exit_code": report.exit_code,
    }


def result_object(report: Report, outcome: Outcome, replay: Replay) -> Object:
    failure = outcome.failure
    return {
        "solution": outcome.solution.name,
        "verdict": outcome.verdict.value,
        "cpu_seconds": round(outcome.cpu_seconds, 4),
        "memory_mb": round(outcome.memory_mb, 1),
        "failure": failure_object(failure, replay(outcome)) if failure else None,
        "expected": words.expected_verdicts(outcome.solution),
        "status": status_of(report, outcome).value,
        "path": words.shown_path(outcome.solution.source.path),
        "language": outcome.solution.source.language.key,
        "time_limit": outcome.limits.seconds,
        "memory_limit": outcome.limits.memory_mb,
        "cases": sum(outcome.cases.values()),
        "stages": run_words.in_stage_order(outcome.cases),
        "slowest_case": outcome.slowest_case or None,
    }


def failure_object(failure: Failure, replay: str) -> Object:
    run, difference = failure.result.run, failure.difference
    built = failure.stage != Stage.BUILD
    texts = {
        "expected_output": failure.answer,
        "output": run.stdout if run else b"",
        "stderr": run.stderr if run else b"" if built else _encoded(failure.result.reason),
        "input": failure.input if built else None,
    }
    return {
        "input_file": _input_file(failure),
        **{key: _text(data, end=key == "stderr") for key, data in texts.items()},
        "replay": replay,
        "truncated": [key for key, data in texts.items() if len(data or b"") > MAX_TEXT_BYTES],
        "reason": failure.result.reason,
        "stage": failure.stage,
        "case": failure.case,
        "difference": difference and {"line": difference.line, "column": difference.column},
        "shrinking": _shrinking(failure),
        "nondeterministic": failure.nondeterministic,
        "caveats": failure_words.caveats(failure),
        "transcript": failure.result.transcript or None,
    }


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _text(data: bytes | None, *, end: bool) -> str | None:
    if data is None:
        return None
    return (data[-MAX_TEXT_BYTES:] if end else data[:MAX_TEXT_BYTES]).decode("utf-8", "replace")


def _input_file(failure: Failure) -> str | None:
    return words.shown_path(failure.input_file) if failure.input_file else None


def _shrinking(failure: Failure) -> Object | None:
    if (shrinking := failure.shrinking) is None:
        return None
    file = shrinking.original_file
    return {
        "steps": shrinking.steps,
        "minimal": shrinking.minimal,
        "inferred": shrinking.inferred,
        "original_bytes": len(shrinking.original),
        "original_file": words.shown_path(file) if file else None,
    }


def _matrix(matrix: Matrix) -> Object:
    return {
        "inputs": [
            {
                "input_file": _input_file(each),
                "stage": each.stage,
                "case": each.case,
                "inferred": each.is_guessed,
            }
            for each in matrix.inputs
        ],
        "groups": [
            {"solutions": list(names), "verdicts": [result.verdict.value for result in results]}
            for names, results in matrix.groups
        ],
    }
