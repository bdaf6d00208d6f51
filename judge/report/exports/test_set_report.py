"""The object that `judge export --json` prints. Scripts depend on its keys."""

from pathlib import Path

from judge.report.exports.json_report import SCHEMA, Object
from judge.report.messages.failure_words import to_check
from judge.report.messages.sentences import word
from judge.workflows.export.results import TestSet


def test_set_object(test_set: TestSet, folder: Path) -> Object:
    return {
        "schema": SCHEMA,
        "problem": test_set.problem.id,
        "seed": test_set.seed,
        "folder": str(folder),
        "tried": test_set.tried,
        "tests": [
            {"name": t.name, "bytes": len(t.input), "purpose": t.purpose.value, "detail": t.detail}
            for t in test_set.tests
        ],
        "solutions": [
            {
                "solution": each.solution.name,
                "should_pass": each.is_right,
                "fails": {name: result.verdict.value for name, result in each.failures.items()},
            }
            for each in test_set.solutions
        ],
        "edits": [
            {
                "line": each.line.number,
                "edited": each.edited,
                "broken_by": each.broken_by,
                "breakable": each.is_breakable,
            }
            for each in test_set.edits
        ],
        "unread": to_check(test_set.doubts),
        "warnings": [*map(word, test_set.warnings)],
    }
