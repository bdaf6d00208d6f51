"""What the progress line says that a run is doing."""

from judge.inputs.stages import Kind, Stage
from judge.report.messages.self_check_words import LOOKED_FOR
from judge.report.messages.words import count
from judge.results import Progress

_STEPS = {
    Stage.BUILD: "building",
    Stage.SAMPLES: "running the samples",
    Stage.SAVED: "running saved inputs",
    **{stage: "trying small inputs" for stage in Stage if stage.kind is Kind.SEARCHED},
    Stage.LARGE: "trying large inputs",
    Stage.WORST: "trying the worst cases",
    Stage.SLOWEST: "looking for a slow input",
    Stage.GIVEN: "running your input",
    **dict.fromkeys(LOOKED_FOR, "checking for hidden faults"),
    "confirming": "confirming a failure",
    "shrinking": "shrinking a failing input",
    "explaining": "looking for the cause",
    "why": "looking for the line at fault",
    "cross-check": "trying each counterexample on every solution",
    "sizing": "choosing an input size",
    "checking": "checking outputs",
}


def doing(progress: Progress) -> str:
    """Steps that take turns come joined by "and". One that is in plain words already is kept."""
    steps = dict.fromkeys(_STEPS.get(step, step) for step in progress.stage.split(" and "))
    facts = [f"{count(progress.cases, 'input')} so far" if progress.cases else "", progress.detail]
    return ": ".join(filter(None, [" and ".join(steps), ", ".join(filter(None, facts))]))
