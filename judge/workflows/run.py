"""Running one program once, with nothing compared."""

from contextlib import suppress

from judge.errors import JudgeError, UsageError
from judge.model import Limits, Result, Verdict
from judge.programs.build import CompileError, Program, build
from judge.programs.languages import allowed_limits
from judge.programs.libraries.gather import missing_to_run
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict


def prepare(source: Source, sanitize: bool) -> Program | Result:
    if missing := missing_to_run(source):
        raise UsageError(f"{source.name} {missing}")
    built = build(source, sanitize=sanitize)
    return Result(Verdict.CE, built.message) if isinstance(built, CompileError) else built


def run_once(program: Program, input: bytes | None, limits: Limits) -> Result:
    """With no input, the program reads from the terminal and writes to it."""
    with Runner() as runner:
        run = runner.run(program, input or b"", limits, is_live=input is None)
    return run_verdict(run, limits, program.source)


def sanitized_crash(program: Program, input: bytes, limits: Limits, plain: Result) -> Result | None:
    """What sanitizers make of a run that ended badly, and named no line."""
    language = program.source.language
    if plain.verdict is Verdict.AC or plain.line or program.sanitized or not language.sanitize:
        return None
    from judge.explain.causes.sanitizers import if_it_explains, rerun_limits

    limits = allowed_limits(language, limits, sanitized=True)
    with suppress(JudgeError):  # a toolchain may lack them, and nobody has asked for them
        if isinstance(built := prepare(program.source, sanitize=True), Program):
            return if_it_explains(run_once(built, input, rerun_limits(limits, plain)), plain)
    return None
