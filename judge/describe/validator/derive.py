"""From a validator to a description: trace it, fit a layout and bounds, then learn the rest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from judge.describe.constraints import BOUNDS, Constraint
from judge.describe.validator.bounds import Bounds, bounds_of
from judge.describe.validator.conditions import Learner
from judge.describe.validator.obstacles import why_nothing_is_legal
from judge.describe.validator.outliers import find_outliers
from judge.describe.validator.proof.proving import allows_all_legal
from judge.describe.validator.protocol import (
    INTEGER,
    LETTER,
    LINE,
    WORD,
    Oracle,
    Request,
    SiteConfig,
    Strategy,
    Trace,
)
from judge.describe.validator.result import LONGEST_EXAMPLE, Derived
from judge.describe.validator.sampling import Sites, draw_legal
from judge.describe.validator.source import Hints
from judge.describe.validator.structure import layout_of
from judge.describe.validator.translation import Translator, condition_of
from judge.describe.validator.variables import NoLayout
from judge.format.dotted.outline import as_format, fields
from judge.format.parse import parse_format
from judge.values import replace

_PLAIN_RUNS, _WIDE_RUNS = 24, 6
_ENOUGH_EXAMPLES = 8
_ASSUMED_COUNT = 100  # of the repetitions up to a sentinel, where the validator sets no limit


def derive(
    oracle: Oracle, source: str, samples: Sequence[str], generated: Callable[[], Sequence[str]]
) -> Derived:
    """`generated` gives inputs of the problem's generators. It is costly, and seldom called."""
    sites = Sites(Hints(source))
    sites.learn(plain := oracle.ask(_plain_requests(sites)))
    legal = _examples(oracle, sites, samples, plain)
    if len(legal) < _ENOUGH_EXAMPLES and any(kind != INTEGER for kind in sites.kinds.values()):
        legal = _examples(oracle, sites, generated(), legal)
    found = _described(oracle, sites, plain, legal)
    if not (found and found.is_usable) and len(legal) < _ENOUGH_EXAMPLES:
        legal = _examples(oracle, sites, generated(), legal)
        found = _described(oracle, sites, plain, legal)
    if found and found.is_complete:
        return found
    outliers = []
    if found and found.format and found.is_usable:
        outliers = find_outliers(oracle, sites, parse_format(found.format, found.where), legal)
    else:  # chance seldom gives what the generators do
        legal = [*legal, *(each for each in oracle.check(generated()) if each.is_legal)]
    found = (found or Derived()).with_examples((each.text for each in legal), outliers)
    if not found.falls_short and _reads_any_text(sites, legal):
        # The format keeps to the samples' kinds of letter, which invented text would not.
        return replace(found, examples=())
    if found.format or found.examples:
        return found
    return Derived(obstacle=why_nothing_is_legal(oracle, sites.hints))


def _reads_any_text(sites: Sites, legal: Sequence[Trace]) -> bool:
    patterned = {site for trace in legal for site, (text, _) in trace.patterns.items() if text}
    texts = (site for site, kind in sites.kinds.items() if kind in (WORD, LINE, LETTER))
    return not patterned.issuperset(texts)


def _plain_requests(sites: Sites) -> list[Request]:
    """Runs that ignore broken conditions, with counts that are small but show every loop."""
    configs = {
        site: SiteConfig(Strategy.PICK, pool=tuple(sites.tokens[site]))
        for site, kind in sites.kinds.items()
        if kind in (WORD, LINE) and sites.tokens[site]
    }
    plain = Request(strategy=Strategy.PLAIN, keep_going=True, configs=configs)
    return [
        replace(plain, seed=seed, size=2 + seed % 7, finish_after=10 + 5 * seed, most_reads=6000)
        for seed in range(_PLAIN_RUNS)
    ]


def _examples(
    oracle: Oracle, sites: Sites, texts: Sequence[str], traces: Sequence[Trace]
) -> list[Trace]:
    """The legal ones of `texts` and `traces`. More are drawn if they are few, or hold strings."""
    short = [text for text in texts if len(text) <= LONGEST_EXAMPLE]
    legal = [each for each in (*oracle.check(short), *traces) if each.is_legal]
    sites.learn(legal)
    if len(legal) < _ENOUGH_EXAMPLES or any(kind != INTEGER for kind in sites.kinds.values()):
        legal += draw_legal(oracle, sites, legal, Random(0), rounds=4)
    return legal


def _described(
    oracle: Oracle, sites: Sites, plain: Sequence[Trace], legal: list[Trace]
) -> Derived | None:
    """A layout is fitted to all the runs, and failing that to some of them."""
    if (requests := _plain_requests(sites))[0].configs:
        plain = oracle.ask(requests)
    # An empty array is an empty line, which says nothing of the site that would have read it.
    usual = [each for each in legal if "\n\n" not in each.text]
    whole = [each for each in plain if each.is_complete]
    wide = oracle.ask([*_wide_requests(sites)]) if whole or legal else []
    for traces in dict.fromkeys(map(tuple, ([*usual, *whole], whole, usual, legal))):
        with suppress(NoLayout):
            layout = layout_of(traces, sites.hints)
            bounds = bounds_of(layout, wide, oracle, sites.hints, has_grids=True)
            found = [_with_conditions(bounds, oracle, sites, legal, plain)]
            if found[0].unread and any(each.glued for each, _ in fields(bounds.layout.outline)):
                # Rows that must differ, for one, are strings rather than a grid.
                bounds = bounds_of(layout, wide, oracle, sites.hints, has_grids=False)
                found.append(_with_conditions(bounds, oracle, sites, legal, plain))
            return min(found, key=lambda each: len(each.unread))
    return None


def _wide_requests(sites: Sites) -> list[Request]:
    """Large values show the caps in bounds such as min(N, 1000). The runs are cut short."""
    rng, numbers = Random(0), [site for site, kind in sites.kinds.items() if kind == INTEGER]
    wide = Request(keep_going=True, traced=1, finish_after=10**9, most_reads=20_000)
    requests = [replace(wide, strategy=Strategy.HIGH), replace(wide, strategy=Strategy.ANY)]
    for seed in range(_WIDE_RUNS):
        sizes = {site: rng.randint(10, int(40 * 2.5**seed)) for site in numbers}
        configs = {site: SiteConfig(Strategy.SIZED, size) for site, size in sizes.items()}
        requests.append(replace(wide, seed=seed, configs=configs))
    return requests


def _with_conditions(
    bounds: Bounds, oracle: Oracle, sites: Sites, legal: list[Trace], plain: Sequence[Trace]
) -> Derived:
    layout, hints = bounds.layout, sites.hints
    format, translator = as_format(layout.outline, between="\n"), Translator(layout, hints)
    calls = {call for trace in (*legal, *plain) for call in trace.ensures.values()}
    clauses = [clause for call in sorted(calls) for clause in translator.clauses(call)]
    where = [*bounds.constraints, *(_count_bound(name, clauses) for name in layout.hidden_counts)]
    learner = Learner(format, where, oracle, sites, translator)
    if learner.format([]) is None:
        raise NoLayout
    found = learner.learn(legal)
    readable = sum(learner.allows(found.clauses, each.text) for each in legal)
    if 2 * readable < len(legal):
        raise NoLayout
    constraints = [*where, *found.clauses]
    is_complete = readable == len(legal) and allows_all_legal(hints.text, layout, constraints)
    legal += found.legal
    unread = [*map(_unread_text, found.unexplained)]
    if found.acceptance < 1:
        unread += (f"the bounds of {each} vary" for each in bounds.varying)
    return Derived(
        format,
        "\n".join(constraints),
        tuple(dict.fromkeys(unread)),
        found.acceptance,
        is_complete and found.acceptance == 1 and not unread,
    )


def _count_bound(name: str, clauses: Sequence[str]) -> str:
    """For a count that the input does not print."""
    for clause in clauses:
        match Constraint(clause).comparisons:
            case [(count, sign, limit)] if count.text == name and sign in BOUNDS:
                if limit.text[0].isdigit():
                    return f"1 <= {name} {sign} {limit.text}"
    return f"1 <= {name} <= {_ASSUMED_COUNT}"


def _unread_text(call: str) -> str:
    """The condition, and the validator's own message if it has one."""
    condition = condition_of(call)
    message = condition_of(call[len(condition) + 1 :]).strip()
    return f"{condition} ({message[1:-1]})" if message.startswith('"') else condition
