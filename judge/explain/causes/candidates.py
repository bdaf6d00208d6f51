"""The edits to try on a failing solution, in portions that one job can try at once."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.explain.causes.coverage import Reach, coverage
from judge.explain.causes.trials import Trial
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.source_edits.combining import host_of
from judge.source_edits.context import Observations
from judge.source_edits.edit import Edit
from judge.source_edits.proposing import propose
from judge.source_edits.syntax import parse

_BYTES_PER_BUILD = 55_000  # of all versions together; a Java method holds no more
_EDITS_PER_TURN = 250  # in Python, which has no build
_LARGE_NUMBER = re.compile(rb"[0-9]{5}")
_SHORT_WORD = re.compile(rb"[\w-]{1,12}")
_WORD = re.compile(r"[^\W\d][\w:!.-]*|-1")


@dataclass(frozen=True)
class Candidates:
    turns: list[list[Edit]]  # the likeliest first; `jobs` of them in a row are about equally likely
    alone: list[Edit]  # these cannot share a build
    coverage: Mapping[int, Reach]  # by line, where that is known


def candidates(
    job: Job, submission: Submission, failure: Failure, trials: Sequence[Trial], jobs: int
) -> Candidates:
    source = job.solution(submission).source
    parsed = parse(source.text, source.language.family, source.function)
    covered = coverage(job, submission, trials)
    edits = propose(parsed, _seen(job, failure, trials, covered))
    if parsed.family == "python":
        sizes = dict.fromkeys(edits, _BYTES_PER_BUILD // _EDITS_PER_TURN)
    else:
        hosts = ((edit, host_of(parsed, edit)) for edit in edits)
        sizes = {edit: 12 + host.end_byte - host.start_byte for edit, host in hosts if host}
    rounds, total = dict[int, list[Edit]](), 0
    for edit, size in sizes.items():
        total += size
        rounds.setdefault(total // (_BYTES_PER_BUILD * jobs), []).append(edit)
    turns = [each[k::jobs] for each in rounds.values() for k in range(min(jobs, len(each)))]
    return Candidates(turns, [edit for edit in edits if edit not in sizes], covered)


def _seen(
    job: Job, failure: Failure, trials: Sequence[Trial], covered: Mapping[int, Reach]
) -> Observations:
    answers = ((each.answer or b"")[:200].decode(errors="replace") for each in trials)
    counts = Counter(word for answer in answers for word in dict.fromkeys(answer.split()))
    variables = job.problem.format.variables() if job.problem.format else ()
    limits = [var.most + k for var in variables if isinstance(var.most, int) for k in (0, 1)]
    answer, output = failure.answer or b"", failure.result.run.stdout if failure.result.run else b""
    lacking = map(chr, sorted(set(answer) - set(output + b"\\'\"")))
    got, wanted = output.split(), answer.split()
    missing = Counter(wanted) - Counter(got)
    crashes_at = (failure.causes.sanitized or failure.result).line
    small = (int(word) for word in failure.input.split()[:4] if word in (b"2", b"3", b"4"))
    return Observations(
        words=[word for word, _ in counts.most_common(6) if _WORD.fullmatch(word)],
        letters=[each for each in lacking if each.isascii() and each.isprintable()][:4],
        numbers=[*dict.fromkeys(limits)][:6],
        has_large_numbers=any(map(_LARGE_NUMBER.search, (failure.input, answer, output))),
        never_passes=all(each.fails for each in trials),
        answer=_short(answer.strip()),
        small_values=[*dict.fromkeys([0, 1, *small])],
        missing_word=_short(next(iter(missing), b"")) if len(got) < len(wanted) else "",
        prints_too_much=len(got) > len(wanted),
        crashes_at=crashes_at.number if crashes_at else 0,
        reached={line: reach.failing for line, reach in covered.items()},
    )


def _short(word: bytes) -> str:
    """The word, if it can stand in a string literal as it is."""
    return word.decode() if _SHORT_WORD.fullmatch(word) else ""
