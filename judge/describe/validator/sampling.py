"""Random legal inputs that the validator invents as it reads, with no format.

Each site is given a random strategy. When a condition breaks, the last few values are drawn again.
Inputs that are known to be legal are also mutated, for conditions that chance would not meet.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from judge.describe.validator.protocol import (
    END,
    INTEGER,
    INVENTED,
    LETTER,
    REAL,
    Oracle,
    Request,
    SiteConfig,
    Strategy,
    Trace,
)
from judge.describe.validator.source import Hints
from judge.values import replace

_RUNS_PER_ROUND = 32
_MOST_REPAIR_ROUNDS, _MOST_STALLED_ROUNDS = 16, 3
_FEW = 4  # inputs
_PATIENCE = 4  # while there are only few, it takes up to so many times the rounds
_MOST_TOKENS = 60  # that are remembered for one site
_NUMBER_STRATEGIES = (
    *[Strategy.SMALL] * 10,
    *(Strategy.ANY, Strategy.ANY, Strategy.PLAIN, Strategy.LOW, Strategy.HIGH),
    *(Strategy.COUNTING, Strategy.RISING, Strategy.AFTER, Strategy.PICK),
)


@dataclass
class Sites:
    """What the runs so far have shown of each site, in the order in which they read."""

    hints: Hints
    kinds: dict[int, str] = field(default_factory=dict)
    tokens: dict[int, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))  # legal

    def learn(self, traces: Iterable[Trace]) -> None:
        for trace in traces:
            for read in trace.reads:
                self.kinds.setdefault(read.site, read.kind)
                if trace.is_legal and len(self.tokens[read.site]) < _MOST_TOKENS:
                    self.tokens[read.site][read.token] = None

    def random_config(self, site: int, rng: Random) -> SiteConfig:
        kind, seen = self.kinds[site], tuple(self.tokens[site])
        if kind == END:
            return SiteConfig()
        if kind in (INTEGER, REAL):
            return SiteConfig(rng.choice(_NUMBER_STRATEGIES), rng.randrange(2), pool=seen)
        known = "".join(dict.fromkeys("".join(seen)))
        named = self.hints.letters
        mostly_one = (
            rng.choice(named or "0") * 3 * len(named) + named
        )  # as in a grid that is mostly empty
        usual = [known, known, known[:2]] if known else [mostly_one, mostly_one]
        letters = rng.choice([*usual, "", named, "123", "AB"])
        if kind == LETTER:
            return SiteConfig(letters=letters)
        earlier = list(self.kinds)[: list(self.kinds).index(site)]
        lengths = [each for each in earlier if self.kinds[each] != END][-4:]
        strategy = rng.choice(
            [Strategy.SMALL, Strategy.PICK, Strategy.LIKE if lengths else Strategy.LOW]
        )
        pool = seen if seen and rng.random() < 0.8 else self.hints.words
        return SiteConfig(strategy, rng.choice(lengths or [0]), letters, pool)


def draw_legal(
    oracle: Oracle, sites: Sites, examples: Sequence[Trace], rng: Random, rounds: int
) -> list[Trace]:
    """Distinct legal inputs, other than the legal `examples` that it starts from."""
    known = {each.text: each for each in examples}
    sites.learn(examples)
    failed: list[Trace] = []
    for number in range(rounds * _PATIENCE):
        if number >= rounds and len(known) >= _FEW:
            break
        legal, requests = list(known.values()), [_redrawn(each, sites, rng) for each in failed]
        while len(requests) < _RUNS_PER_ROUND:
            start = rng.choice(legal) if legal and rng.random() < 0.6 else None
            requests.append(_changed(start, sites, rng) if start else _fresh(sites, rng))
        sites.learn(traces := oracle.ask(requests))
        known |= {each.text: each for each in traces if each.is_legal and each.text not in known}
        hopeful = [each for each in traces if each.failures]
        rng.shuffle(hopeful)
        hopeful.sort(key=lambda each: -len(each.ensures))  # those that got to the most conditions
        failed = hopeful[: _RUNS_PER_ROUND // 2]
    return list(known.values())[len({each.text for each in examples}) :]


def repaired(
    oracle: Oracle,
    sites: Sites,
    refused: Sequence[str],
    is_wanted: Callable[[str], bool],
    rng: Random,
) -> list[Trace]:
    """Wanted legal inputs, made from refused ones by redrawing values where a condition breaks."""
    failed = oracle.ask([replace(_fresh(sites, rng), text=text) for text in refused])
    traces, stalled = failed, 0
    for _ in range(_MOST_REPAIR_ROUNDS):
        sites.learn(each for each in traces if not each.is_legal)  # they may reach new sites
        places = [*islice(cycle(range(len(failed))), _RUNS_PER_ROUND)]
        traces = oracle.ask([_redrawn(failed[at], sites, rng) for at in places])
        if found := [each for each in traces if each.is_legal and is_wanted(each.text)]:
            return found
        stalled += 1
        for at, trace in zip(places, traces, strict=True):
            if trace.failures and _gets_further(trace, failed[at]):
                failed[at], stalled = trace, 0
        if stalled == _MOST_STALLED_ROUNDS:
            break
    return []


def _gets_further(new: Trace, old: Trace) -> bool:
    """Whether it meets more conditions, with the same values up to where `old` broke one."""
    start = tokens_of(old)[:-2]
    return not old.is_complete and new.checks > old.checks and tokens_of(new)[: len(start)] == start


def with_tokens(request: Request, tokens: Iterable[tuple[int, str]]) -> Request:
    """The request with these tokens, each for its site, in place of any that it had."""
    by_site = defaultdict(list)
    for site, token in tokens:
        by_site[site].append(token)
    configs = {
        site: replace(
            request.configs.get(site, SiteConfig(request.strategy)), tokens=(*by_site[site],)
        )
        for site in (*request.configs, *by_site)
    }
    return replace(request, text=None, configs=configs)


def tokens_of(trace: Trace) -> list[tuple[int, str]]:
    """What `with_tokens` takes to give the same input again."""
    return [(r.site, str(r.low) if r.kind == END else r.token) for r in trace.reads]


def _fresh(sites: Sites, rng: Random) -> Request:
    configs = {site: sites.random_config(site, rng) for site in sites.kinds}
    size, finish_after = rng.choice((1, 2, 3, 4, 5, 6, 8, 12)), rng.choice((3, 8, 20, 200, 200))
    return Request(seed=rng.getrandbits(60), size=size, configs=configs, finish_after=finish_after)


def _redrawn(failed: Trace, sites: Sites, rng: Random) -> Request:
    """A failure at the end may be due to any value, and an earlier one to the last few."""
    tokens, request = tokens_of(failed), replace(failed.request, seed=rng.getrandbits(60))
    if tokens and rng.random() < 0.3:  # it may be the strategy of the last site that is wrong
        site = tokens[-1][0]
        request = replace(
            request, configs={**request.configs, site: sites.random_config(site, rng)}
        )
        tokens = [each for each in tokens if each[0] != site]
    elif tokens and rng.random() < (0.8 if failed.is_complete else 0.2):
        at = rng.randrange(len(tokens))
        tokens[at] = (tokens[at][0], INVENTED)
    else:
        del tokens[-rng.randint(1, 3) :]
    return with_tokens(request, tokens)


def _changed(legal: Trace, sites: Sites, rng: Random) -> Request:
    request = _fresh(sites, rng)
    if legal.request.text is None and rng.random() < 0.5:  # its strategies are known to work
        return with_tokens(replace(request, configs=legal.request.configs), ())
    tokens = tokens_of(legal)
    for at in rng.choices(range(len(tokens)), k=rng.choice((1, 1, 2, 4))) if tokens else ():
        site, token = tokens[at]
        is_text = sites.kinds[site] not in (INTEGER, REAL, END) and token != INVENTED
        edits = is_text and token and rng.random() < 0.7
        tokens[at] = (site, _edited(token, "".join(sites.tokens[site]), rng) if edits else INVENTED)
    return with_tokens(replace(request, finish_after=len(tokens) + 20), tokens)


def _edited(token: str, letters: str, rng: Random) -> str:
    """With one letter changed, dropped or added. A digit is mostly changed to another."""
    at = rng.randrange(len(token))
    is_digit = token[at].isdigit() and rng.random() < 0.8
    letter = rng.choice("0123456789" if is_digit else letters or token)
    return (
        token[:at] + rng.choice((letter, letter, letter, "", letter + token[at])) + token[at + 1 :]
    )
