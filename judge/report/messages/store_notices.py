"""Sentences about what is kept between runs: saved cases and remembered options."""

from collections.abc import Callable

SENTENCES: dict[str, str | Callable[..., str]] = {
    "fails a guess": (
        "{name} gets {verdict} on {file}, which does not count: "
        "that input is a guess, and may be illegal"
    ),
    "saved case breaks reference": (
        "the saved case {case} is passed over, as the reference fails on it"
    ),
    "saved case illegal": "the saved case {case} is passed over, as it is no longer legal: {why}",
    "saved answers from": "using saved answers that came from {file}",
    "saved answer unused": lambda file: (
        "a saved case is run for crashes only, as its answer came from "
        + (f"{file}, which is gone, changed or not this problem's" if file else "no known source")
        + ": --against FILE answers it again"
    ),
    "cannot save": "cannot save counterexamples in {folder}: {reason}",
    "options reused": "with the same options as before: {options}",
    "options not reused": "{why}. If it is the same problem, run: {command}",
    "limits not reused": "{why}, so the limits are the defaults",
    "tests left out": "not running {place}, which may be another problem's: pass --tests or --case",
    "tests found": "using the tests in {place}",
    "kept": lambda place, has_answer, is_held: (
        f"added the counterexample to your tests, {'with its' if has_answer else 'with no'} "
        f"answer: {place}" + "; if your editor shows the tests, reopen the file" * is_held
    ),
    "kept already": lambda place, differs: (
        f"the counterexample is among your tests already: {place}"
        + "; it does not have this answer there, and was left as it is" * differs
    ),
    "not kept": "the counterexample to {name} was not added to your tests: {why}",
    "keeps for own files": "--keep is for a file of your own that you name",
    "keeps no dialogue": "the problem is interactive",
    "keeps nothing doubtful": "it may be illegal; --where or --format can settle what is listed",
    "cases copied": lambda cases: f"{cases:,} saved case{'s' * (cases > 1)} came along",
    "limits get allowance": "in a problem folder, slower languages get extra time and memory",
}
