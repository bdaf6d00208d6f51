"""The objects that `--json` prints. Scripts depend on their keys: add to them, change none."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.checkers.compare import mode_name
from judge.checkers.kinds import Comparison
from judge.inputs.stages import Stage
from judge.model import Limits, Result
from judge.problems.problem import Problem
from judge.programs.languages import missing_toolchain
from judge.report.messages import cause_words, failure_words, run_words, words
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.status import is_judged, status_of
from judge.report.text_pictures.pictures import pictures_text
from judge.report.writing import write
from judge.results import (
    Conflict,
    Disagreement,
    Failure,
    Growth,
    Matrix,
    Outcome,
    OutputFiles,
    Report,
    Row,
    Shrinking,
)

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled
    from judge.workflows.doctor import Diagnosis

SCHEMA = 1
MAX_TEXT_BYTES = 1 << 16

Object = dict[str, Any]


def emit(value: object) -> None:
    # ASCII only, so no control character reaches a terminal and no encoding can fail.
    write(json.dumps(value, indent=2) + "\n", sys.stdout)


def report_object(report: Report, replay: Replay) -> Object:
    coverage = report.coverage
    return {
        "schema": SCHEMA,
        "problem": report.problem.id,
        "seed": report.seed,
        "cases": report.cases,
        "seconds": round(report.seconds, 3),
        "results": [
            _result(report, outcome, replay) for outcome in report.outcomes if is_judged(outcome)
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
            "recipes": coverage.recipes,
        },
        "matrix": _matrix(report, report.matrix) if report.matrix else None,
        "warnings": list(map(word, report.warnings)),
        "notes": list(map(word, report.notes)),
        "rows": list(map(_row, report.rows)),
        "disagreements": list(map(_disagreement, report.disagreements)),
        "gaps": list(map(word, report.gaps)),
        **_input_keys(report.problem),
        "complete": report.complete,
        "interrupted": report.interrupted,
        "exit_code": report.exit_code,
    }


def _result(report: Report, outcome: Outcome, replay: Replay) -> Object:
    failure = outcome.failure
    return {
        "solution": outcome.solution.name,
        "verdict": outcome.verdict.value,
        "cpu_seconds": round(outcome.cpu_seconds, 4),
        "memory_mb": round(outcome.memory_mb, 1),
        "failure": _failure(failure, replay(outcome)) if failure else None,
        "expected": words.expected_verdicts(outcome.solution),
        "status": status_of(report, outcome).value,
        "path": words.shown_path(outcome.solution.source.path),
        "language": outcome.solution.source.language.key,
        "time_limit": outcome.limits.seconds,
        "memory_limit": outcome.limits.memory_mb,
        "cases": sum(outcome.cases.values()),
        "stages": run_words.in_stage_order(outcome.cases),
        "slowest_case": outcome.slowest_case or None,
        "slowest_recipe": outcome.hardest and outcome.hardest.words,
        "self_checks": dict(outcome.checked),
        "self_checks_left_out": {name: word(why) for name, why in outcome.unchecked.items()},
    }


def _failure(failure: Failure, replay: str) -> Object:
    run, difference = failure.result.run, failure.difference
    built = failure.stage != Stage.BUILD
    compiler_message = b"" if built else failure.result.reason.encode(errors="replace")
    texts = {
        "expected_output": failure.answer,
        "output": run.stdout if run else b"",
        "stderr": run.stderr if run else compiler_message,
        "input": failure.input if built else None,
    }
    return {
        "input_file": _path(failure.input_file),
        **{key: _text(data, end=key == "stderr") for key, data in texts.items()},
        "replay": replay,
        "truncated": [key for key, data in texts.items() if len(data or b"") > MAX_TEXT_BYTES],
        "reason": failure.result.reason,
        "stage": failure.stage,
        "case": failure.case,
        "difference": difference and {"line": difference.line, "column": difference.column},
        "shrinking": failure.shrinking and _shrinking(failure.shrinking),
        "nondeterministic": failure.nondeterministic,
        "doubtful": failure.is_doubtful,
        "caveats": list(failure_words.caveats(failure)),
        "unread": failure_words.to_check(failure.doubts),
        "transcript": failure.result.transcript or None,
        "hint": word(failure.hint) if failure.hint else None,
        **_kept(failure.kept),
        "growth": failure.growth and _growth(failure.growth),
        "drawing": pictures_text(failure.pictures) or None,
        **_causes(failure),
    }


def _causes(failure: Failure) -> Object:
    causes = failure.causes
    found: Object = {
        "crash": _crash(causes.sanitized or failure.result),
        "self_check": _conflict(failure.conflict or causes.conflict),
        "facts": [*map(word, causes.facts.facts)] if causes.facts else [],
        "busiest": causes.busiest
        and {"line": causes.busiest.line.number, "grows_with": [*causes.busiest.grows_with]},
    }
    if causes.lines is not None:
        found["suspects"] = [{"line": each.line.number, "edit": each.edit} for each in causes.lines]
    return found


def _conflict(conflict: Conflict | None) -> Object | None:
    if conflict is None:
        return None
    return {
        "check": conflict.check,
        "reason": conflict.result.reason,
        "line": conflict.result.line and conflict.result.line.number,
        "outputs": {label: _text(output, end=False) for label, output in conflict.sides},
    }


def _crash(result: Result) -> Object | None:
    if result.line is None:
        return None
    return {"line": result.line.number, "source": result.line.text, "reason": result.reason}


def _kept(kept: OutputFiles) -> Object:
    return {"output_file": _path(kept.stdout), "stderr_file": _path(kept.stderr)}


def _row(row: Row) -> Object:
    return {"case": row.name, "compared": row.is_compared, **_run(row.result), **_kept(row.kept)}


def run_object(result: Result, limits: Limits, sanitized: Result | None) -> Object:
    """A single run, with its whole output, as that is what was asked for."""
    output = result.run.stdout.decode("utf-8", "replace") if result.run else ""
    return {
        **_run(result),
        "output": output,
        "crash": _crash(sanitized or result),
        "time_limit": limits.seconds,
        "memory_limit": limits.memory_mb,
    }


def _run(result: Result) -> Object:
    run = result.run
    return {
        "verdict": result.verdict.value,
        "reason": result.reason,
        "cpu_seconds": run and round(run.cpu_seconds, 4),
        "memory_mb": run and round(run.memory_mb, 1),
        "output": _text(run.stdout if run else b"", end=False),
        "stderr": _text(run.stderr if run else b"", end=True),
    }


def _disagreement(found: Disagreement) -> Object:
    return {
        "input": _text(found.input, end=False),
        "input_file": _path(found.input_file),
        "sides": [
            {"solutions": list(names), "output": _text(output, end=False)}
            for names, output in found.sides
        ],
    }


def _growth(growth: Growth) -> Object:
    is_known = bool(growth.dimension)
    return {
        "example": _text(growth.example or None, end=False),
        "dimension": growth.dimension or None,
        "power": round(growth.power, 2) if is_known else None,
        "over_from": growth.over_from if is_known else None,
    }


def _text(data: bytes | None, *, end: bool) -> str | None:
    if data is None:
        return None
    return (data[-MAX_TEXT_BYTES:] if end else data[:MAX_TEXT_BYTES]).decode("utf-8", "replace")


def _path(path: Path | None) -> str | None:
    return words.shown_path(path) if path else None


def _shrinking(shrinking: Shrinking) -> Object:
    return {
        "steps": shrinking.steps,
        "minimal": shrinking.minimal,
        "inferred": shrinking.inferred,
        "original_bytes": len(shrinking.original),
        "original_file": _path(shrinking.original_file),
    }


def _matrix(report: Report, matrix: Matrix) -> Object:
    return {
        "inputs": [
            {
                "input_file": _path(each.input_file),
                "stage": each.stage,
                "case": each.case,
                "inferred": each.is_guessed,
            }
            for each in matrix.inputs
        ],
        "groups": [
            {
                "solutions": list(names),
                "verdicts": [result.verdict.value for result in results],
                "facts": [*map(word, cause_words.shared_facts(report, names))],
            }
            for names, results in matrix.groups
        ],
    }


def _input_keys(problem: Problem) -> Object:
    return {
        "format": problem.format.text if problem.format else None,
        "where": problem.format.where if problem.format else None,
        "unread": failure_words.to_check(problem.doubts),
        "assumed": list(problem.doubts.assumed),
    }


def description_object(assembled: "Assembled") -> Object:
    problem = assembled.problem
    seconds, memory_mb = assembled.stated_limits
    return {
        "title": problem.title,
        **_input_keys(problem),
        "explanations": list(problem.provenance.explanations),
        "samples": len(problem.samples),
        "time_limit": seconds,
        "memory_limit": memory_mb,
        "tolerance": problem.tolerance,
        "compare": mode_name(problem.checker) if isinstance(problem.checker, Comparison) else None,
        "needs_checker": problem.needs_checker,
        "needs_interactor": problem.needs_interactor,
        "many_answers": problem.needs.many_answers or None,
    }


def problem_object(problem: Problem) -> Object:
    return {
        "id": problem.id,
        "title": problem.title,
        "site": problem.site.key if problem.site else None,
        "time_limit": problem.limits.seconds,
        "memory_limit": problem.limits.memory_mb,
        "reference": problem.reference.name if problem.reference else None,
        "checker": words.checker_name(problem),
        "samples": len(problem.samples),
        **_input_keys(problem),
        "solutions": [
            {
                "solution": solution.name,
                "path": words.shown_path(solution.source.path),
                "language": solution.source.language.key,
                "expected": words.expected_verdicts(solution),
                "missing": missing_toolchain(solution.source.language),
            }
            for solution in problem.solutions
        ],
        "notes": [word(note) for note in (*problem.notes, *problem.remarks)],
    }


def diagnosis_object(diagnosis: "Diagnosis") -> Object:
    return {
        "schema": SCHEMA,
        "healthy": diagnosis.healthy,
        "backend": diagnosis.backend,
        "languages": [asdict(each) for each in diagnosis.languages],
        "limits": [asdict(each) for each in diagnosis.limits],
    }
