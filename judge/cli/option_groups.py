"""Lets a command take a dataclass of options as one parameter, so that they are declared once."""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields, is_dataclass
from functools import wraps
from inspect import Parameter
from typing import Annotated, Any

from typer import Option

Debug = Annotated[bool, Option("--debug", help="Show the traceback of an internal error.")]

# Arguments keep their order, and help lists these options before the others.
_COMMON = (
    *("problem", "id", "file", "input", "paths", "files", "solution", "case", "stderr"),
    *("to", "count", "layout"),
    *("statement", "against", "format", "where", "gen", "tests", "checker", "tolerance", "compare"),
    *("time_limit", "memory_limit", "site", "watch", "time", "seed", "stage", "sanitize", "json"),
)


def with_groups(command: Callable[..., object]) -> Callable[..., object]:
    """The command as Typer needs it: with one parameter for each field of such a dataclass."""
    groups: dict[str, Any] = {}
    flat: list[Parameter] = []
    for parameter in inspect.signature(command, eval_str=True).parameters.values():
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            flat += map(_parameter, fields(parameter.annotation))
        else:
            flat.append(parameter)

    flat.append(Parameter("debug", Parameter.KEYWORD_ONLY, default=False, annotation=Debug))

    @wraps(command)
    def call(debug: bool, **values: object) -> object:  # `main` acts on --debug
        made = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        return command(**values, **made)

    if groups:
        flat.sort(
            key=lambda each: _COMMON.index(each.name) if each.name in _COMMON else len(_COMMON)
        )
    by_keyword = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in flat]
    vars(call)["__signature__"] = inspect.Signature(by_keyword)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call


def _parameter(field: Field[Any]) -> Parameter:
    kind = Annotated[field.type, field.metadata["option"]] if field.metadata else field.type
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=field.default, annotation=kind)
