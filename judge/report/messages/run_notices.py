"""Sentences about a run: its notes, its warnings and what a pass lacked."""

from collections.abc import Callable, Sequence


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


def _slow_reference(left_out: int, unchecked: int, may_crash: bool = False) -> str:
    parts = [f"{left_out:,} small inputs were left out"] if left_out else []
    parts += [f"{unchecked} larger ones were run for crashes and limits only"] if unchecked else []
    if may_crash:
        return (
            f"the reference crashed on some inputs, or was too slow: {', and '.join(parts)}. "
            "They may break a condition that was not understood or was assumed: add it with --where"
        )
    return (
        f"the reference is too slow for some inputs: {', and '.join(parts)}. "
        "--reference-time SECONDS gives it longer"
    )


SENTENCES: dict[str, str | Callable[..., str]] = {
    # Notes, which are shown as they come.
    "about a solution": "{name}: {note}",
    "skipped": "skipped {name}: it {why}",
    "lacks toolchain": "{missing}",
    "measured limit": (
        "the time limit is {seconds:g} s, from the slowest timed run ({slowest:.2f} s)"
    ),
    "runs fresh": "{name} gets a new process for each input, which is slower: {reason}",
    "warm runs differ": "it behaves differently in a reused process",
    "warm answers differ": "it answers differently in a reused process",
    "reading matters": (
        "it matters how {case} is read: {name} gets {verdicts[0]} {readings[0]}, which counts, "
        "and {verdicts[1]} {readings[1]}"
    ),
    "fails otherwise too": "{name} also gets {verdict}, on a larger input",
    "could not": "could not {verb} it: {reason}",
    "no draw function": (
        "{path} must define draw(input, expected, output), returning a list of pictures"
    ),
    "input needs reference": (
        "a search may have a boundary case here, which takes the reference to make (--against FILE)"
    ),
    "answer needs reference": (
        "this input may break the bound on the answer, which takes the reference to check "
        "(--against FILE)"
    ),
    "slow solution": "{name} is slow, so it is judged after the others",
    "others are done": lambda passed, names: (
        f"no counterexample was found for {_listed(passed)}; now {_listed(names)}"
        if passed
        else f"now {_listed(names)}"
    ),
    "calls no function": lambda file, names: (
        f"{file} printed nothing, as it only defines {_listed(names)}. "
        "To call one, pass --function NAME, and give its arguments as one JSON value a line"
    ),
    "kept though it fails": (
        "{copy} fails, but was kept, and will be judged with the problem's other solutions. "
        "To remove it, {how}. If it is meant to fail, give it the comment `judge: expect {verdict}`"
    ),
    "type the input": "type the input; {key} on a line of its own ends it",
    # The next step after a wrong answer that may be none.
    "hint: letter case": (
        "The outputs differ only in letter case. If any case will do, pass --compare ignore-case."
    ),
    "hint: tolerance": lambda tolerance: (
        "The numbers nearly agree. If the problem allows an error, "
        f"pass --tolerance {tolerance:.0e}.".replace("e-0", "e-")
    ),
    "hint: debug lines": lambda lines: (
        f"The whole answer is there, with {lines:,} more line{'s' * (lines > 1)}. "
        "If you print to debug, print to stderr: judges ignore that."
    ),
    "hint: any order": (
        "The result is the answer in another order. If any order is right, pass --compare {mode}."
    ),
    "hint: rearranged": (
        "The output is the answer in another order. If several orders are right, "
        "pass --compare any-order, or --checker FILE."
    ),
    # Warnings, for the summary.
    "nothing to generate from": (
        "there is no format and no generator, so only samples and other fixed inputs were tried"
    ),
    "generator varies": (
        "{name} ignores its seed: the same seed gave two different inputs, "
        "so this run cannot be repeated. Seed it from its first argument"
    ),
    "generator repeats": (
        "{name} ignores its seed: {seeds} seeds gave the same input. "
        "Seed it from its first argument"
    ),
    "nothing to shrink": "{name} does not fail, so there is nothing to shrink",
    "too noisy to shrink": "{name} is not shrunk: time and memory are too noisy to steer by",
    "no answer": lambda cases: f"no answer for {', '.join(cases)}: run for crashes and limits only",
    "slow reference": _slow_reference,
    "same answers": "{share:.0%} of the answers are the same ({answer!r}), so this proves little",
    "is the reference": "this is the reference itself, so only crashes and limits could show",
    "reference in doubt": lambda names, where, reference: (
        f"{_listed(names)} agree with each other on {where}, against the reference: "
        f"the reference {reference} may be the wrong one"
    ),
    # Benchmarks.
    "not built": "no time to build it",
    "not timed": "not timed",
    "timed out once": "{name} exceeded the time limit in one run on {case}",
    "output unchecked": "output was not checked: the problem has no reference",
    "output partly unchecked": (
        "output was not checked where the reference is too slow, which starts at {size}"
    ),
}
