"""A wrong answer that may be none: the option that would accept it, if the outputs show as much."""

from judge.checkers.compare import JSON_MODES, compare, trim_lines
from judge.checkers.kinds import Comparison, JsonComparison, Partial
from judge.checkers.partial.spelling import spelling_of
from judge.model import ABOUT_OUTPUT, Verdict
from judge.notices import Notice
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.self_checks.streams import mixed_streams
from judge.values import replace

_TOLERANCES = (1e-6, 1e-4, 1e-3)
_LARGEST_BYTES = 4_000_000


def next_step(job: Job, submission: Submission, failure: Failure) -> list[Notice]:
    checker, run, answer = (
        failure.checker or job.problem.checker,
        failure.result.run,
        failure.answer,
    )
    if not (isinstance(checker, Comparison) and run and answer) or job.problem.interactor:
        return []
    if failure.result.verdict not in ABOUT_OUTPUT or len(run.stdout) > _LARGEST_BYTES:
        return []
    if isinstance(checker, Partial):
        return [Notice("hint: compared in part", parts=spelling_of(checker.determined))]
    if isinstance(checker, JsonComparison):
        return _order_hint(checker, run.stdout, answer)
    hint = _hint(checker, run.stdout, answer) if failure.result.verdict is Verdict.WA else None
    if hint == Notice("hint: rearranged") and mixed_streams(job.solution(submission).source):
        return []  # the likelier cause follows, once it has been tested
    return [hint] if hint else []


def _order_hint(checker: JsonComparison, output: bytes, answer: bytes) -> list[Notice]:
    for name, mode in JSON_MODES.items():
        looser = replace(checker, unordered_depth=mode.unordered_depth)
        if (
            mode.first_k == checker.first_k
            and compare(looser, output, answer).verdict is Verdict.AC
        ):
            return [Notice("hint: any order", mode=name)]
    return []


def _hint(checker: Comparison, output: bytes, answer: bytes) -> Notice | None:
    def passes(comparison: Comparison) -> bool:
        return compare(comparison, output, answer).verdict is Verdict.AC

    if passes(replace(checker, ignore_case=True)):
        return Notice("hint: letter case")
    if checker.mode != "float" and _differ_in_decimals(output, answer):
        for tolerance in _TOLERANCES:
            if passes(Comparison("float", tolerance, tolerance)):
                return Notice("hint: tolerance", tolerance=tolerance)
    if extra := _debug_lines(output, answer):
        return Notice("hint: debug lines", lines=extra)
    if sorted(output.split()) == sorted(answer.split()):
        return Notice("hint: rearranged")
    return None


def _differ_in_decimals(output: bytes, answer: bytes) -> bool:
    """Two whole numbers that differ are a mistake, however near they are."""
    pairs = zip(output.split(), answer.split(), strict=False)
    return all(
        any(sign in got + wanted for sign in b".eE") for got, wanted in pairs if got != wanted
    )


def _debug_lines(output: bytes, answer: bytes) -> int:
    """How many lines there are beside the whole answer, if each has a sign that no answer has."""
    wanted, extra = trim_lines(answer).split(b"\n")[::-1], 0
    usual = set(answer) | set(b"0123456789-. \t")
    for line in trim_lines(output).split(b"\n"):
        if wanted and line == wanted[-1]:
            wanted.pop()
        elif set(line) <= usual or line.strip().lower() in (b"yes", b"no", b"impossible"):
            return 0
        else:
            extra += 1
    return 0 if wanted else extra
