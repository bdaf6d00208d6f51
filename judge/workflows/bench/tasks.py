"""The part of a benchmark that runs in a job, where the inputs stay between runs."""

from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from judge.checkers.compare import first_difference
from judge.checkers.kinds import Comparison
from judge.errors import UsageError
from judge.format.generating.extremes import sized_styles
from judge.format.generating.style import Style
from judge.inputs import cases
from judge.model import MEGABYTE, Limits, Result, Verdict
from judge.programs.build import CompileError, build
from judge.programs.languages import Language, allowed_limits, toolchain_version
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.results import Failure
from judge.running.job import Job
from judge.workflows.bench.results import Runtime, Workload

Case = tuple[bytes, bytes | None]  # an input and its answer

_KEPT_BYTES = 256 * MEGABYTE
_START_UP_RUNS = 5
_NO_SIZE = -987_654_321  # marks where a label holds its size


@dataclass(frozen=True)
class Pick:
    """Names one input."""

    workload: Workload
    family: str
    size: int
    seed: int

    @property
    def label(self) -> str:
        return f"{self.family}, {self.workload.label(self.size)}"


@dataclass(frozen=True)
class Prepared:
    length: int
    digest: int
    checked: bool  # there is an answer to compare outputs with


@dataclass(frozen=True)
class Sample:
    seconds: float
    memory_mb: float
    failure: Failure | None


def find_workload(job: Job, seed: int) -> Workload:
    problem = job.problem
    if names := cases.family_names(job):
        smallest, largest = cases.family_range(job)
        pattern = cases.size_label(job, _NO_SIZE).replace(str(_NO_SIZE), "{n}")
        return Workload(tuple(names), smallest, largest, pattern, constructed=True)
    if problem.format is None:
        raise UsageError(
            f"{problem.id} has no large inputs to time solutions on: give its problem.toml "
            "a `format`, or write worst-case families in worst.py beside it"
        )
    styles = _styles(job)
    plain = next((style for name, style in styles.items() if "random" in name), None)
    largest = _value_count(job, plain or next(iter(styles.values())), seed)
    return Workload(tuple(styles), min(10, largest), largest, "about {n} values", constructed=False)


def _styles(job: Job) -> dict[str, Style]:
    assert job.problem.format is not None
    return {
        name.removeprefix("largest, ").removeprefix("largest "): style
        for name, style in sized_styles(job.problem.format)
    }


def _value_count(job: Job, style: Style, seed: int) -> int:
    """About how many values the largest input holds, to two digits."""
    text = cases.styled_input(job, style, seed) or b""
    words = text.split()
    is_packed = len(text) > 25 * len(words)  # strings and character grids
    count = min(len(text) if is_packed else len(words), style.size)
    return max(round(count, 2 - len(str(count))), 1)


def compile_error(job: Job, source: Source) -> str | None:
    program = job.program(source)
    return program.message if isinstance(program, CompileError) else None


def measure_runtime(job: Job, language: Language) -> Runtime:
    """Time the language's self-test, which only adds two numbers."""
    runtime = Runtime(language.name, toolchain_version(language), None)
    if not language.self_test:
        return runtime
    source = Source("self-test", Path("self_test"), language.self_test, language)
    program = build(source)
    if isinstance(program, CompileError):
        return runtime
    limits = allowed_limits(language, Limits(5, job.problem.limits.memory_mb))
    runs = [job.runner.run(program, b"19 23\n", limits) for _ in range(_START_UP_RUNS)]
    if any(run_verdict(run, limits, source).verdict is not Verdict.AC for run in runs):
        return runtime
    return replace(runtime, start_up=median(run.cpu_seconds for run in runs))


def prepare(job: Job, pick: Pick) -> Prepared | None:
    """Make the input and its answer. None: the format has no input in that style."""
    if (case := _case(job, pick)) is None:
        return None
    input, answer = case
    checked = answer is not None or job.problem.interactor is not None
    return Prepared(len(input), hash(input), checked)


def time_once(job: Job, source: Source, pick: Pick, overtime: bool = False) -> Sample:
    case = _case(job, pick)
    assert case is not None
    result = job.judge(source, *case, limits=replace(job.limits(source), overtime=overtime))
    failure = None if result.verdict is Verdict.AC else _failure(job, pick, result, *case)
    if result.run is None:
        return Sample(0, 0, failure)
    return Sample(result.run.cpu_seconds, result.run.memory_mb, failure)


def _failure(job: Job, pick: Pick, result: Result, input: bytes, answer: bytes | None) -> Failure:
    checker, difference = job.problem.checker, None
    is_wrong = result.verdict in (Verdict.WA, Verdict.PE)
    if is_wrong and isinstance(checker, Comparison) and result.run and answer is not None:
        difference = first_difference(checker, result.run.stdout, answer)
    return Failure(result, pick.workload.stage, pick.label, input, answer, difference)


def _case(job: Job, pick: Pick) -> Case | None:
    kept: dict[Pick, Case] = job.memo.setdefault("bench", {})
    if pick not in kept:
        if (input := _input(job, pick)) is None:
            return None
        while sum(len(old) + len(answer or b"") for old, answer in kept.values()) > _KEPT_BYTES:
            del kept[next(iter(kept))]
        kept[pick] = input, job.answer(input) if job.problem.reference else None
    return kept[pick]


def _input(job: Job, pick: Pick) -> bytes | None:
    if pick.workload.constructed:
        return cases.family_input(job, pick.family, pick.size)
    style = _styles(job)[pick.family]
    if pick.size < pick.workload.largest:
        style = replace(style, size=pick.size)
    return cases.styled_input(job, style, pick.seed)
