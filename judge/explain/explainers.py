"""The Explainer seam: a confirmed, shrunk failure goes in, and what to show with it comes out.

One that has nothing to add returns nothing. One that raises costs a note, never the failure.
"""

from collections.abc import Callable, Sequence

from judge.checkers.compare import Difference
from judge.drawing import Picture
from judge.explain.difference import first_wrong_place
from judge.explain.growth import growth_of_cost
from judge.explain.next_step import next_step
from judge.explain.own_drawing import own_drawing
from judge.notices import Notice
from judge.results import Failure, Growth
from judge.running.job import Job, Submission
from judge.values import replace

Attachment = Difference | Growth | Notice | Picture
Explainer = Callable[[Job, Submission, Failure], Sequence[Attachment]]
_MOST_DRAWN_BYTES = 4000


def drawing(job: Job, submission: Submission, failure: Failure) -> Sequence[Picture]:
    """A problem's own draw.py decides alone, even when it draws nothing."""
    if job.problem.drawing is not None:
        return own_drawing(job, submission, failure)
    if job.problem.format is None or len(failure.input) > _MOST_DRAWN_BYTES:
        return ()
    # Only here, so that a run which finds nothing does not pay for the import.
    from judge.explain.drawings.described import described_drawing

    return described_drawing(job.problem, failure)


# In the order in which they are shown, each under its verb: "could not draw it".
EXPLAINERS: dict[str, Explainer] = {
    "compare": first_wrong_place,
    "advise on": next_step,
    "measure": growth_of_cost,
    "draw": drawing,
}


def attach(failure: Failure, attachments: Sequence[Attachment]) -> Failure:
    for each in attachments:
        if isinstance(each, Difference):
            failure = replace(failure, difference=each)
        elif isinstance(each, Growth):
            failure = replace(failure, growth=each)
        elif isinstance(each, Notice):
            failure = replace(failure, hint=each)
        else:
            failure = replace(failure, pictures=(*failure.pictures, each))
    return failure
