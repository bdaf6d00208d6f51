"""The options of the commands that print something about a problem's description."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from judge.cli.flags import (
    Against,
    DescriptionFile,
    FunctionName,
    Generators,
    Layout,
    Library,
    StatementFile,
    TaskName,
    Testlib,
    Validator,
    Where,
)
from judge.cli.pasted_text import given_flags
from judge.errors import UsageError
from judge.values import replace

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled


@dataclass(frozen=True)
class DescribingFlags:
    statement: StatementFile = None
    task: TaskName = None
    description: DescriptionFile = None
    against: Against = None
    function: FunctionName = None
    validator: Validator = None
    gen: Generators = None
    format: Layout = None
    where: Where = None
    testlib: Testlib = None
    library: Library = None


def described_problem(name: str | None, given: DescribingFlags) -> "Assembled":
    """The problem with a format, which may be derived from a validator or from a generator."""
    from judge.problems.assemble import assemble
    from judge.problems.derived import derivation_notices
    from judge.problems.description import layout_unknown, with_correction
    from judge.report.messages.sentences import word
    from judge.workflows.infer import with_derived_format, with_inferred_format

    flags = given_flags(**vars(given))
    is_stated = flags.is_described or flags.format is not None
    is_witnessed = flags.against and flags.where is not None
    if name is None and not (is_stated or flags.gen or flags.validator or is_witnessed):
        raise UsageError("name a problem, or pass --statement PATH, --validator FILE or --gen FILE")
    asks_to_infer = bool(flags.gen) and not (is_stated or flags.validator)
    assembled = assemble(name, replace(flags, where=None) if asks_to_infer else flags)
    described = assembled.problem if asks_to_infer else with_derived_format(assembled.problem)
    if described.generators and (asks_to_infer or described.format is None):
        described = with_inferred_format(described, word)
        described = described if flags.where is None else with_correction(described, flags.where)
    if described.format is None and described.derived:
        raise UsageError(f"the layout cannot be told: {word(*derivation_notices(described))}")
    if described.format is None:
        raise layout_unknown(described) or UsageError(
            f"{name or flags.description or flags.validator} has no format, "
            "and no testlib validator, .ctd or generator to get one from"
        )
    return replace(assembled, problem=described)
