"""Inputs from the user's own generators: programs that take a seed, and Hypothesis strategies."""

from hashlib import blake2b

from judge.checkers.protocols import TOOL_LIMITS
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure
from judge.inputs.hypothesis_files.strategies import Strategies, is_strategy
from judge.inputs.hypothesis_files.strategy_process import BATCH
from judge.inputs.source import DrawnInput, Stream
from judge.model import Verdict
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.programs.crashes import places_text
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.running.job import Job
from judge.storage import tidied

OPENING = 60  # cases that come before any from a validator, which takes seconds to describe
_SEEDS_COMPARED = 12  # a generator with only two outputs is wrongly suspected once in 2,000 runs


class OwnGenerators(Stream):
    def applies(self, problem: Problem) -> bool:
        return bool(problem.generators)

    def takes(self, problem: Problem, k: int) -> bool:
        return _own_step(problem, k) is not None

    def draw(self, job: Job, k: int, easy: bool) -> DrawnInput:
        generators = job.problem.generators
        case, turn = divmod(_own_step(job.problem, k) or 0, len(generators))
        made = (job, generators[turn], self.options.seed, case)
        input = (None if self.options.cold else _quick_legal_input(*made)) or legal_input(*made)
        return DrawnInput(input, k, generator=(generators[turn], case))

    def warnings(self, job: Job) -> list[Notice]:
        found, seed = [], self.options.seed
        for generator in (each for each in job.problem.generators if not is_strategy(each)):
            first = generated(job, generator, seed, 0)
            if generated(job, generator, seed, 0) != first:
                found.append(Notice("generator varies", name=generator.name))
            elif all(
                generated(job, generator, seed, k) == first for k in range(1, _SEEDS_COMPARED)
            ):
                found.append(
                    Notice("generator repeats", name=generator.name, seeds=_SEEDS_COMPARED)
                )
        return found


def _own_step(problem: Problem, k: int) -> int | None:
    """How many steps before this one were the generators', or None if this one is not."""
    derived = problem.derived
    if derived is None:
        return k if problem.format is None else k // 2 if k % 2 else None
    if k < OPENING or not (derived.format or derived.examples):
        return k
    turns, place = divmod(k - OPENING, 5)  # the last two of every five are boundary cases
    return OPENING + 2 * turns + place if place < 2 else None


def _quick_legal_input(job: Job, generator: Source, seed: int, k: int) -> bytes | None:
    """What `legal_input` gives, but sooner. None leaves it to that, which also words any error."""
    input = generated_warm(job, generator, seed, k)
    for each in dict.fromkeys([input, trimmed(input)]) if input else ():
        if job.format_rejection(each) is None and job.seems_legal(each, may_be_strict=True):
            return each
    return None


def generated_warm(job: Job, generator: Source, seed: int, k: int) -> bytes | None:
    """What `generated` gives, or None if that takes a fresh process."""
    alike = job.kept(_runs_alike)
    if is_strategy(generator) or alike.get(generator) is False:
        return None
    if (output := job.programs.generates_warm(generator, own_seed(seed, k))) is None:
        alike[generator] = False  # it may be slow or print much, and should not run twice a case
    elif generator not in alike:
        alike[generator] = _as_input(output) == generated(job, generator, seed, k)
    return _as_input(output) if output and alike[generator] else None


def generated_quickly(job: Job, generator: Source, seed: int, k: int) -> bytes:
    return generated_warm(job, generator, seed, k) or generated(job, generator, seed, k)


def _runs_alike(job: Job) -> dict[Source, bool]:
    """For each generator, whether it runs warm, and gave the same first input there as fresh."""
    return {}


def _as_input(output: bytes) -> bytes:
    return tidied(output.decode("latin-1")).encode("latin-1")  # any bytes survive that


def legal_input(job: Job, generator: Source, seed: int, k: int) -> bytes:
    """Case k of a generator. ProblemFailure if it fails or its input is illegal."""
    input = generated(job, generator, seed, k)
    if (rejection := job.rejection(input)) is None:
        return input
    # Strict validators refuse the blank that many generators leave at the end of a line.
    if trimmed(input) != input and job.rejection(trimmed(input)) is None:
        return trimmed(input)
    how = "" if is_strategy(generator) else f" with seed {own_seed(seed, k)}"
    raise ProblemFailure(f"{generator.path} made an illegal input{how}: {rejection}", input)


def generated(job: Job, generator: Source, seed: int, k: int) -> bytes:
    """Case k of a generator, whether it is legal or not."""
    if is_strategy(generator):
        batch = job.kept(Strategies).examples(generator, own_seed(seed, k // BATCH))
        return tidied(batch[k % BATCH % len(batch)]).encode(errors="replace")
    argument = str(own_seed(seed, k))
    run = job.programs.runner.run(build_helper(generator), b"", TOOL_LIMITS, args=(argument,))
    result = run_verdict(run, TOOL_LIMITS, generator)
    if result.verdict is not Verdict.AC:
        failed = f"{generator.path} failed with seed {argument}: {result.reason}"
        raise ProblemFailure(failed + places_text(result))
    return _as_input(run.stdout)


def own_seed(seed: int, k: int) -> int:
    """The seed of case k.

    It fits a 32-bit int, and is hashed, as some generators start alike from nearby seeds.
    """
    digest = blake2b(f"{seed} {k}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % (2**31 - 1) + 1


def trimmed(input: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in input.rstrip().split(b"\n")) + b"\n"
