"""A description from a function's signature and --where, for a task with no statement."""

import re

from judge.describe.constraints import constraints_in
from judge.describe.functions.fitting import fitted_to
from judge.describe.functions.layout import layout_of
from judge.describe.functions.signatures import Function
from judge.describe.statement.conditions.fitting import Misfit
from judge.describe.statement.result import Statement
from judge.errors import UsageError
from judge.signature import Base, Parameter, Signature, Type
from judge.values import replace

_SUBSCRIPTS = r"((?:\[[^\[\]]*\])*)"
_OF_ARRAYS = "sum|min|max|distinct|sorted|nonincreasing|increasing|decreasing|permutation|parents"


def described_signature(signature: Signature, where: str) -> Statement:
    """Its `where` has these constraints in the layout's names, and what is assumed beside them."""
    clauses = constraints_in(where)
    _require_parameters(signature, where)
    typed = _typed(signature, "\n".join(each.text for each in clauses))
    try:
        layout = layout_of(Function(typed), clauses, {})
        fit = fitted_to(layout, layout.format, [])
    except Misfit as misfit:
        raise UsageError(f"no input can be made for {signature}: {misfit}") from None
    # A constraint that does not fit stays, so that the user is told what is wrong with it.
    kept = [*fit.constraints, *(each for each in fit.dropped if not each.is_assumed)]
    return Statement(
        format=layout.format,
        where="\n".join(each.text for each in kept),
        assumed=tuple(each.text for each in kept if each.is_assumed),
    )


def _require_parameters(signature: Signature, where: str) -> None:
    known = [each.name for it in (signature, *signature.methods) for each in it.parameters]
    for name in re.findall(r"(?<![\w.])(\w+)(?:\[[^\[\]]*\])*\.(?:length|size)\b", where):
        if name not in known:
            raise UsageError(f"--where names {name}, but the parameters are {', '.join(known)}")


def _typed(signature: Signature, where: str) -> Signature:
    parameters = tuple(
        Parameter(each.name, _type_from(each, where)) if each.type.base == "unknown" else each
        for each in signature.parameters
    )
    methods = tuple(_typed(each, where) for each in signature.methods)
    return replace(signature, parameters=parameters, methods=methods)


def _type_from(parameter: Parameter, where: str) -> Type:
    """Where the source has no types, the constraints show them: `grid[i][j]`, `s in "a-z"`."""
    name = rf"(?<![\w.]){re.escape(parameter.name)}(?!\w)"
    if not re.search(name, where):
        raise UsageError(
            f"the source gives no type for {parameter.name}, so --where must bound it, as in "
            f"1 <= {parameter.name} <= 9 or 1 <= {parameter.name}.length <= 9"
        )

    def deepest(pattern: str, more: int = 0) -> int:
        return max((it.count("[") + more for it in re.findall(pattern, where)), default=0)

    lengths = [
        deepest(rf"{name}{_SUBSCRIPTS}\.(?:length|size)", 1),
        deepest(rf"\blen\( *{name}{_SUBSCRIPTS} *\)", 1),
    ]
    if re.search(rf"""{name}{_SUBSCRIPTS}[\w, \[\]]* in +\{{? *["']""", where):
        depth = max(lengths) - 1 if any(lengths) else deepest(name + _SUBSCRIPTS)
        return Type("string", max(depth, parameter.type.depth))
    whole = deepest(rf"\b(?:{_OF_ARRAYS})\( *{name}{_SUBSCRIPTS} *\)", 1)
    base: Base = "float" if re.search(rf"decimals\( *{name}", where) else "int"
    return Type(base, max(*lengths, whole, deepest(name + _SUBSCRIPTS), parameter.type.depth))
