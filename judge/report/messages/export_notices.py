"""Sentences about an exported test set."""

from collections.abc import Callable

from judge.report.messages.words import count, some

SENTENCES: dict[str, str | Callable[..., str]] = {
    "export: left out": lambda inputs, why: (
        f"{count(inputs, 'input')} had to be left out, as {why}"
    ),
    "export: rejected": "the validator says: {why}",
    "export: no answer": "the reference gave no answer",
    "export: undefined": (
        "{reference} overflows or goes out of bounds there. "
        "`judge stress {reference} --sanitize`, with the same options, shows where"
    ),
    "export: answer changes": "the answer of {reference} changes from run to run",
    "export: unanswered": lambda names: (
        f"the reference was too slow for these inputs, or crashed, so they are not in the set: "
        f"{some(f'({name})' for name in names)}. "
        "Use a faster one, or give it longer with --reference-time SECONDS"
    ),
    "export: search failed": "the search for the unbroken solutions did not get far: {why}",
    "export: failure has no answer": (
        "{name} fails on an input that the reference cannot answer, which is therefore no test"
    ),
    "export: failure in doubt": (
        "{name} was broken only by an input that is unlike the samples. Check that test first"
    ),
    "export: does not compile": "{name} does not compile, and is left out",
    "export: count too low": (
        "{count} tests cannot hold all the samples and all the inputs that break the solutions: "
        "raise --count"
    ),
    "export: reference fails": lambda name, verdict, tests: (
        f"under the problem's limits, the reference {name} itself gets {verdict} "
        f"on test {some(tests)}"
    ),
    "export: several answers": (
        "several outputs are right, and each answer file holds one of them. "
        "Whoever runs these tests needs a checker"
    ),
    "export: language has no edits": (
        "no mistakes were planted in the reference, as judge cannot edit {language}"
    ),
    "export: edits not confined": (
        "no mistakes were planted in the reference, as an edit of {place} could harm your files"
    ),
    "export: cut short": (
        "a step ran out of time, so the same seed may give other tests. --time SECONDS allows more"
    ),
    "export: validator left out": "the validator {name} cannot run in a package, and is left out",
    "export: package lacks": lambda has_validator: (
        "before you publish the package, add problem_statement/problem.en.tex"
        + ("" if has_validator else " and a program in input_validators/")
    ),
    "export: package name": (
        "Kattis takes only lowercase letters and digits in a package's name: rename {name}"
    ),
}
