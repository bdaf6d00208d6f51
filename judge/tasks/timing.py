"""The timed runs of a benchmark. Their inputs stay in the job from one run to the next."""

from pathlib import Path
from statistics import median

from msgspec import Struct

from judge.errors import UsageError
from judge.format.generating.extremes import FULL_SIZE, sized_styles
from judge.format.generating.style import Style
from judge.inputs.extremes import styled_input
from judge.inputs.families import Workload, family_input, own_workload
from judge.inputs.from_recipes import legal_recipe_input
from judge.inputs.source import Case
from judge.model import MEGABYTE, Limits, Result, Verdict
from judge.programs.languages import Language, allowed_limits
from judge.programs.sources import Source
from judge.programs.toolchain import toolchain_version
from judge.running.cache import Cache
from judge.running.job import Job, Submission
from judge.running.subject import Setup, Subject, limits_for, open_subject
from judge.tasks.suspects import Suspect
from judge.values import replace

_KEPT_BYTES = 256 * MEGABYTE
_START_UP_RUNS = 5


class Runtime(Struct, frozen=True):
    language: str
    version: str
    start_up: float | None  # CPU seconds of a program that does next to nothing


class InputChoice(Struct, frozen=True):
    """Names one input."""

    workload: Workload
    family: str
    size: int
    seed: int

    @property
    def label(self) -> str:
        return f"{self.family}, {self.workload.label(self.size)}"


class Prepared(Struct, frozen=True):
    length: int
    digest: int
    checked: bool  # there is an answer to compare outputs with


def find_workload(job: Job, seed: int) -> Workload:
    problem = job.problem
    if problem.families and (own := own_workload(job)).families:
        return own
    if problem.format is None:
        raise UsageError(
            f"{problem.shown_id} has no large inputs to time solutions on: give its problem.toml "
            "a `format`, or write worst-case families in worst.py beside it"
        )
    styles = _styles(job)
    largest = _value_count(styled_input(job, next(iter(styles.values())), seed) or b"")
    return Workload(tuple(styles), min(10, largest), largest, "about {n} values", constructed=False)


def measure_runtime(job: Job, language: Language) -> Runtime:
    """Time the language's self-test, which only adds two numbers."""
    runtime = Runtime(language.name, toolchain_version(language), None)
    if not language.self_test:
        return runtime
    source = Source("self-test", Path("self_test"), language.self_test, language)
    limits = allowed_limits(language, Limits(5, job.problem.limits.memory_mb))
    subject = Subject(job.problem, job.programs, source, Setup(limits))
    results = [subject.judge(b"19 23\n", None) for _ in range(_START_UP_RUNS)]
    if any(result.verdict is not Verdict.AC for result in results):
        return runtime
    return replace(runtime, start_up=median(each.run.cpu_seconds for each in results if each.run))


def prepare(job: Job, pick: InputChoice) -> Prepared | None:
    """Make the input and its answer. None: the format has no input in that style."""
    if (case := _case(job, pick)) is None:
        return None
    input, answer = case
    return Prepared(len(input), hash(input), answer is not None or bool(job.problem.interactor))


def time_once(job: Job, submission: Submission, pick: InputChoice) -> Suspect | Result:
    case = _case(job, pick)
    assert case is not None
    result = job.subject(submission).judge(*case)
    if result.verdict is not Verdict.AC:
        return Suspect(pick.workload.stage, pick.label, *case, result)
    return replace(result, run=result.run and replace(result.run, stdout=b""))


def timed_seconds(job: Job, case: Case) -> list[float]:
    """The times of the runs that set a package's time limit. A run that never ends can set none."""
    input, seconds = case.make(job) or b"", []
    for source in job.problem.timed_sources:
        setup = Setup(limits_for(job.problem, source))
        subject = open_subject(job.problem, job.programs, source, setup)
        result = subject.judge(input, case.answer, case.file.checker)
        if result.run and result.verdict is not Verdict.TLE:
            seconds.append(result.run.cpu_seconds)
    return seconds


def _styles(job: Job) -> dict[str, Style]:
    assert job.problem.format is not None
    return dict(sized_styles(job.problem.format))


def _value_count(text: bytes) -> int:
    """About how many values an input holds, to two digits."""
    words = text.replace(b",", b" ").split()  # commas part the values of a function's input
    is_packed = len(text) > 25 * len(words)  # strings and character grids
    count = min(len(text) if is_packed else len(words), FULL_SIZE)
    return max(round(count, 2 - len(str(count))), 1)


def _kept_cases(job: Job) -> Cache[InputChoice, tuple[bytes, bytes | None]]:
    return Cache(_KEPT_BYTES, lambda case: len(case[0]) + len(case[1] or b""))


def _case(job: Job, pick: InputChoice) -> tuple[bytes, bytes | None] | None:
    kept = job.kept(_kept_cases)
    if pick not in kept:
        if (input := _input(job, pick)) is None:
            return None
        kept[pick] = input, job.reference.ask(input).output if job.problem.reference else None
    return None if job.reference.found_illegal(kept[pick][0]) else kept[pick]


def _input(job: Job, pick: InputChoice) -> bytes | None:
    workload = pick.workload
    if pick.family in workload.recipes:
        values = pick.size if pick.size < workload.largest else FULL_SIZE
        if workload.constructed and values < FULL_SIZE:  # the size is in the problem's own unit
            values = _value_count(family_input(job, own_workload(job).families[0], pick.size))
        return legal_recipe_input(job, workload.recipes[pick.family], values, pick.seed).input
    if workload.constructed:
        return family_input(job, pick.family, pick.size)
    style = _styles(job)[pick.family]
    if pick.size < pick.workload.largest:
        style = replace(style, size=pick.size)
    return styled_input(job, style, pick.seed)
