"""Sentences about a description: what it leaves open, and what an inferred one may have missed."""

from collections.abc import Callable, Sequence

from judge.report.messages.words import some


def _unaware_of_where(names: Sequence[str]) -> str:
    subject = "it does" if len(names) == 1 else "they do"
    return f"left out, as {subject} not know of --where: {some(names, 3)}"


def _inputs_from_validator(name: str, has_format: bool) -> str:
    if has_format:
        return f"inputs are made from {name}; `judge format` shows the description that it gives"
    return f"inputs are made through the reads of {name}, as no format fits them"


def _output(text: str) -> str:
    return f'the output "{text}"' if text else "an empty output"


def _checker_is_lax(name: str, output: str, silent: list[str]) -> str:
    accepts = f"the checker {name} accepts {_output(output)} in place of an answer"
    who = f"{', '.join(silent)} printed nothing, and " if silent else ""
    return f"{who}{accepts}, so a pass proves little"


SENTENCES: dict[str, str | Callable[..., str]] = {
    # At the start of a run.
    "unread condition": "not understood, so inputs may break it: {condition}",
    "assumed bound": "{bound} is assumed: the statement does not give it",
    "answer unchecked": "{bounds} could not be checked, as no reference answered the input",
    "output beyond bound": (
        "the output breaks {bound}: if it is right, the input is illegal "
        "and the reference has overflowed"
    ),
    "no layout": "the input's layout cannot be told from the statement: {why}",
    "inputs from statement": "inputs are made from {name}, as no validator shows their layout",
    "statement gives nothing": "no inputs could be made from the statement: {error}",
    "unread setting": 'not understood, so pass --{flag} if it matters: "{words}"',
    "unaware of where": _unaware_of_where,
    # Inputs from a validator.
    "inputs from validator": _inputs_from_validator,
    "validator gives nothing": "no inputs could be made from {name}: {why}",
    "stand-in lacks": "it does not build with judge's stand-in for testlib.h ({error})",
    "validator too slow": "it takes too long on the values that it is given",
    "validator lacks eof": "it never calls inf.readEof(), so testlib refuses every input",
    "validator reads nothing": "it reads nothing through `inf`, as a testlib validator must",
    "validator crashes": "it crashed on all the values that were tried",
    "validator exit code": "it ends with exit code {status}, where 0 accepts an input",
    "validator never ends": "it never stopped reading the values that it was given",
    "validator empty range": "line {line} reads a value from {low} to {high}, and there is none",
    "validator condition fails": "no values that were tried met its condition {condition}",
    "validator refuses": "it refused all the values that were tried: {message}",
    "script has no format": "no format says what it does: {why}",
    "script refuses its format": "nearly every input of its layout is refused",
    "inputs stretched": "the samples are stretched to new inputs, as no format fits {name}",
    "inputs past generator": (
        "inputs are also made in the generator's layout, up to the limits that {name} sets"
    ),
    "no layout to widen": "the generator's inputs show no layout, and it shows none itself",
    "validator sets no limit": "it was not seen to set a limit on any value",
    "within the generator": lambda names: (
        f"the validator showed no limit on {', '.join(names)}, so the generator's was kept"
    ),
    "validator lacks a rule": "the generator seems to keep a rule that it does not check",
    "stand-in validates": (
        "there is no testlib.h for {name}, so judge's stand-in validates; "
        "--testlib PATH gives the real one"
    ),
    "validator differs": "inputs that the validator accepted only in a warm worker are left out",
    "reference fails": (
        "{name}, a right solution of the problem, gets {verdict} on some inputs that the validator "
        "allows. Those are left out, unless another right solution answers them"
    ),
    "references disagree": (
        "{name} and the reference disagree on some inputs that the validator allows, "
        "which are left out"
    ),
    "reference is undefined": (
        "sanitizers find a fault in {name} on some inputs that the validator allows, "
        "which are left out"
    ),
    # A checker that accepts too much.
    "checker is lax": _checker_is_lax,
    "passed a lax checker": lambda output: f"the checker also accepts {_output(output)}",
    # For the commands that judge nothing.
    "needs interactor": "judging needs an --interactor, as the problem is interactive",
    "paste": "paste the {what}, then press {key} on a line of its own",
    # The doubts about a format that was inferred from a generator's inputs.
    "only what was seen": (
        "The constraints are only what {inputs} inputs of {names} have in common: "
        "compare them with the statement."
    ),
    "seems prime": "{name} seems to be prime.",
    "seems bordered": "{name} seems to have one value all round its border.",
    "seems nested": "{name} seems to be balanced, as brackets are.",
    "seems a palindrome": "{name} seems to be a palindrome.",
    "seems parents": "{name} seems to list the parents of a tree.",
    "seems to follow": "{name} seems to depend on {source}.",
    "queries seem to depend": "One kind of query seems to depend on another, as pop does on push.",
}
