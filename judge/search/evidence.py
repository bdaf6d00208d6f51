"""What a pass rests on: whether it is enough to be called one, and what it lacked."""

from collections.abc import Iterator

from judge.checkers.kinds import Partial, Tool
from judge.checkers.partial.spelling import spelling_of
from judge.checkers.partial.splitting import may_not_split
from judge.checkers.tools import may_read_answer
from judge.describe.unread import LOST_FORMULAS
from judge.errors import ProblemFailure, UsageError
from judge.inputs.stages import STAGES, Kind, Stage
from judge.model import LARGE_INPUT_BYTES
from judge.notices import Notice
from judge.results import Coverage
from judge.search.judging import Judging
from judge.search.lax_checker import checker_gaps
from judge.tasks.batch import abridged_answer
from judge.values import replace

ENOUGH_INPUTS = 100
_NEXT_TO_NOTHING = 5  # inputs; twice as many when most were lost
_ONE_SIDED = 0.95  # with this share of one answer, a search says little
_ENOUGH_ANSWERS = 30
_HANDFUL = 30  # inputs; if assumptions leave fewer, they have decided the result
_GENERATED = (Kind.SEARCHED, Kind.BUILT)
_NO_ANSWERS = "crashed on the rest, or was too slow. Add what was left unread with --where"
_MORE_TIME = "Make the inputs smaller, or give it longer with --reference-time SECONDS"


def coverage(judging: Judging) -> Coverage:
    search = judging.search
    covered = Coverage(
        judging.tally.cases(), search.enumerated(judging.active()), recipes=judging.tally.recipes
    )
    # Batches under way when the last solution failed went further than anyone was judged.
    if judging.problem.interactor or not judging.problem.reference or not judging.active():
        return covered
    commonest = tuple(
        (abridged_answer(answer), count) for answer, count in search.answers.most_common(4)
    )
    return replace(
        covered, answers=commonest, answered=search.answered, distinct_answers=len(search.answers)
    )


def warnings(judging: Judging) -> Iterator[Notice]:
    left_out = judging.search.left_out
    unanswered = [each for each in judging.tally.unanswered if each[0].kind is not Kind.EVOLVED]
    if judging.problem.reference is None and unanswered:
        yield Notice("no answer", cases=[name for _, name in unanswered[:10]])
    elif (unanswered or left_out) and not judging.problem.knowledge.is_reference_untried:
        yield Notice(
            "slow reference",
            left_out=left_out,
            unchecked=len(unanswered),
            may_crash=judging.problem.knowledge.excuses_reference,
        )
    if one_sided := _one_sided(judging):
        yield Notice("same answers", answer=one_sided[0], share=one_sided[1])
    if _is_the_reference(judging):
        yield Notice("is the reference")


def require_some_case(judging: Judging) -> None:
    """Zero compared cases is an error, never a pass."""
    problem, unanswered = judging.problem, judging.tally.unanswered
    if judging.tally.cases().total() > len(unanswered) or _only_searched_slowest(judging):
        return
    if problem.reference is not None and (unanswered or judging.search.left_out):
        raise ProblemFailure(
            f"the reference {problem.reference.name} answered no input in time. {_MORE_TIME}"
        )
    if unanswered:
        names = ", ".join(name for _, name in unanswered)
        raise UsageError(f"no case has an answer: {names}. So nothing was compared")
    if not judging.search.rejected:
        raise UsageError(f"{problem.shown_id} has no case to judge in these stages")


def require_enough(judging: Judging) -> None:
    """Generated inputs that showed next to nothing are no pass either."""
    problem, search = judging.problem, judging.search
    name = problem.reference.name if problem.reference else ""
    compared = _compared(judging, *_GENERATED)
    unanswered = _unanswered(judging, *_GENERATED) + search.left_out
    printed = judging.tally.printed or any(state.printed for state in judging.active())
    if compared and not printed and problem.reference and problem.interactor is None:
        raise ProblemFailure(
            f"neither the reference {name} nor the solution prints anything, so nothing was "
            "compared. Each must read the input from stdin and print its answer: if it only "
            "defines a function, add the lines that call it"
        )
    if problem.compares_nothing and problem.reference:
        raise ProblemFailure(_nothing_compared(judging))
    if _has_only_the_samples_bounds(judging):
        raise ProblemFailure(
            f"no counterexample in {compared:,} inputs, but that is no pass, as their bounds are "
            f"those of the samples: {LOST_FORMULAS}. Or give the real bounds with --where"
        )
    has_no_more = search.is_enumerated or search.ran_dry
    if problem.doubts.assumed and has_no_more and compared + unanswered < _HANDFUL:
        raise ProblemFailure(
            "there are too few inputs for a pass, as these constraints were assumed: "
            f"{'; '.join(problem.doubts.assumed)}. Give the real ones with --where"
        )
    if problem.derived and not problem.generators and _compared(judging, Kind.STORED):
        return  # the validator's inputs are an extra, and `gaps` says how few they were
    cause = ""
    is_mostly_rejected = search.rejected > 10 * compared and compared < 2 * _NEXT_TO_NOTHING
    is_as_asked = search.exhausted or compared >= (judging.options.cases or 10**9)
    if (
        unanswered > compared
        and not (problem.derived and problem.generators and compared)
        and compared < 2 * _NEXT_TO_NOTHING
    ):
        reach = " and ".join(f"{var} = {size:,}" for var, size in _reach(judging).items())
        cause = f"the reference {name} is too slow{reach and f' beyond {reach}'}. {_MORE_TIME}"
        cause = (
            f"the reference {name} {_NO_ANSWERS}" if problem.knowledge.excuses_reference else cause
        )
    elif problem.bounds_answer and is_mostly_rejected and not (compared and is_as_asked):
        cause = "nearly every answer breaks its bound. Check that, or lower the values in `where`"
    elif not search.is_begun or is_as_asked:
        return
    elif is_mostly_rejected:
        cause = "the validator rejects nearly all that the format makes. Add its rules to `where`"
    elif not search.ran_dry and compared < _NEXT_TO_NOTHING:
        cause = "the time ran out. Raise --time, or ask for a number with --cases"
    elif compared <= 1 and not (problem.format or problem.validators):
        cause = "the generator always prints the same one. Seed it from its first argument"
    if cause:
        inputs = f"only {compared} input{'s were' if compared > 1 else ' was'}"
        amount = inputs if compared else "no generated input was"
        raise ProblemFailure(f"{amount} compared, which is too few for a pass: {cause}")


def _has_only_the_samples_bounds(judging: Judging) -> bool:
    """Whether the statement has bounds, and none of them has reached the search."""
    problem = judging.problem
    is_uncorrected = problem.provenance.correction is None and not problem.generators
    return (
        is_uncorrected and bool(problem.doubts.assumed) and LOST_FORMULAS in problem.doubts.unread
    )


def _nothing_compared(judging: Judging) -> str:
    sentence = judging.problem.needs.many_answers
    return (
        f"no crash and no broken limit in {judging.tally.cases().total():,} inputs, but no answer "
        f"was compared, as several outputs may be right{sentence and ': '}{sentence}\n"
        "`judge checker` starts a checker for --checker. Or say what all right outputs share, as "
        "in --compare no=-1,first; or --compare tokens if the answer is unique after all"
    )


def gaps(judging: Judging, generates: bool) -> Iterator[Notice]:
    """What the passes lacked, each a clause for the last line."""
    tally, search, format = judging.tally, judging.search, judging.problem.format
    large = _judged(judging, Kind.BUILT)
    yield from _unchecked(judging)
    yield from checker_gaps(judging)
    generates = generates and not _only_searched_slowest(judging)
    if generates and not _judged(judging, *_GENERATED):
        yield Notice("only fixed cases")
    if generates and not search.exhausted:
        yield from _size_gaps(judging)
    if tally.is_cut_short:
        yield Notice("large cut short")
    if left_out := len(tally.disputed) + tally.dropped:
        yield Notice("inputs disputed", inputs=left_out)
    if missing := _unanswered(judging, Kind.BUILT):
        yield Notice("large unanswered", missing=missing, total=large)
    if stored := len(tally.unanswered) - missing - _unanswered(judging, Kind.EVOLVED):
        yield Notice("stored unanswered", missing=stored)
    if search.left_out:
        share = search.left_out / (search.left_out + _compared(judging, Kind.SEARCHED))
        yield Notice("small unanswered", share=max(share, 0.01))
    if reach := _reach(judging):
        yield Notice("reference's reach", reach=reach)
    fewest = min(tally.cases(state).total() for state in judging.active())
    if search.is_begun and not search.exhausted and fewest < ENOUGH_INPUTS:
        yield Notice("few inputs", inputs=fewest, start_up=search.plan.start_up.costly_seconds)
    for name, value in format.stuck.items() if format and generates else ():
        yield Notice("stuck variable", name=name, value=value)
    if generates and (assumed := judging.problem.doubts.assumed):
        yield Notice("rests on assumed", bounds=assumed)
    if generates and (unread := judging.problem.doubts.unread):
        yield Notice("conditions unread", number=len(unread))
    if one_sided := _one_sided(judging):
        yield Notice("answers alike", share=one_sided[1])
    if generates and _is_the_reference(judging):
        yield Notice("compared with itself")
    yield from _free_parts(judging)


def _size_gaps(judging: Judging) -> Iterator[Notice]:
    problem, reach = judging.problem, judging.tally.reach
    if not (_judged(judging, Kind.BUILT) or reach.most_bytes >= LARGE_INPUT_BYTES):
        yield Notice("no large input")
    elif problem.format and not reach.has_largest:
        dimensions = reach.largest.dimensions if reach.largest else {}
        yield Notice("no largest input", dimensions=dimensions)
    elif problem.derived and not problem.format:
        yield Notice("largest unknown")
    if problem.derived and problem.derived.unlimited:
        yield Notice("within the generator", names=problem.derived.unlimited)


def _free_parts(judging: Judging) -> Iterator[Notice]:
    """What was left out where outputs were compared."""
    problem, checker, tally = judging.problem, judging.problem.checker, judging.tally
    if not isinstance(checker, Partial) or problem.interactor:
        return
    if problem.has_no_answers and judging.search.is_begun and not tally.compared_with_peers:
        return
    if judging.rows and not any(row.has_free_part for row in judging.rows):
        return  # each output was the answer itself
    if checker.determined:
        parts = spelling_of(checker.determined)
        yield Notice(
            "compared in part", parts=parts, is_first_only=may_not_split(checker.determined)
        )
    else:
        yield Notice("compared nothing")


def _unchecked(judging: Judging) -> Iterator[Notice]:
    problem, checker = judging.problem, judging.problem.checker
    if not problem.has_no_answers:
        if _only_searched_slowest(judging):
            is_compared = _compared(judging, Kind.EVOLVED)
            yield Notice("only slowest") if is_compared else Notice("only limits")
    elif isinstance(checker, Tool):
        if judging.search.is_begun and may_read_answer(checker):
            yield Notice("own output as answer", name=checker.source.name)
    elif judging.tally.compared_with_peers:
        yield Notice("only each other")
    elif not judging.search.is_begun and 0 < judging.tally.unchecked < _compared(judging, *Kind):
        yield Notice("stored unanswered", missing=judging.tally.unchecked)
    elif judging.tally.unchecked or judging.search.is_begun:
        yield Notice("only limits")


def _only_searched_slowest(judging: Judging) -> bool:
    """Whether only the stage `slowest` was judged. It is about limits, and needs no answers."""
    asked = (Stage(name) for name in judging.options.stages or STAGES)
    compares = any(stage.kind in _GENERATED for stage in asked)
    return not compares and bool(_judged(judging, Kind.EVOLVED))


def _judged(judging: Judging, *kinds: Kind) -> int:
    return sum(n for stage, n in judging.tally.cases().items() if stage.kind in kinds)


def _unanswered(judging: Judging, *kinds: Kind) -> int:
    return sum(stage.kind in kinds for stage, _ in judging.tally.unanswered)


def _compared(judging: Judging, *kinds: Kind) -> int:
    return _judged(judging, *kinds) - _unanswered(judging, *kinds)


def _reach(judging: Judging) -> dict[str, int]:
    """The variables that the reference kept short of their bounds, each with how high it got."""
    format = judging.problem.format
    ends = {var.name: max(var.most, -var.least) for var in format.variables()} if format else {}
    return {
        name: n for name, n in judging.tally.reach.compared.items() if 0 < n < ends.get(name, n + 1)
    }


def _one_sided(judging: Judging) -> tuple[str, float] | None:
    """The answer that nearly every input had, and its share."""
    covered = coverage(judging)
    if covered.answered < _ENOUGH_ANSWERS:
        return None
    answer, count = covered.answers[0]
    return (answer, count / covered.answered) if count >= _ONE_SIDED * covered.answered else None


def _is_the_reference(judging: Judging) -> bool:
    reference = judging.problem.reference
    texts = {state.solution.source.text for state in judging.states}
    return reference is not None and texts == {reference.text}
