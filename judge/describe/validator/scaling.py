"""Large inputs through the validator's own reads.

Retrying at random does not scale, so this looks for a strategy for each site with which the
conditions always hold, such as counting upward for values that must differ. Strategies are tried on
inputs of some dozens of values, and those that work there are then given the real sizes.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from msgspec import Struct

from judge.describe.validator.protocol import (
    END,
    INTEGER,
    LETTER,
    REAL,
    Oracle,
    Request,
    SiteConfig,
    Strategy,
    Trace,
)
from judge.describe.validator.sampling import Sites
from judge.values import replace

_TRIAL_SIZES = (6, 20, 80, 400)
_ROUNDS, _RUNS = 4, 24
_TRIAL = Request(traced=1, finish_after=10**9, most_reads=12_000)
_FULL = Request(traced=0, finish_after=10**9, most_reads=2_100_000, milliseconds=10_000)
_MOST_UNCOUNTED = 1000  # lines up to a sentinel or the end of the file


class Scaling(Struct, frozen=True):
    """A request that gives legal inputs, and which of its sites to raise for a large one."""

    request: Request
    counts: tuple[int, ...]  # the sites that make an input longer, in the order of reading
    least_bytes: int  # an input that is shorter than this is no large one

    def sized(self, size: int | None, sites: Sites, but_first: bool = False) -> Request:
        """With each count at `size`, or at its highest if that is None."""
        configs = dict(self.request.configs)
        for site in self.counts:
            strategy = (
                Strategy.HIGH if size is None and sites.kinds[site] == INTEGER else Strategy.SIZED
            )
            most = _MOST_UNCOUNTED if sites.kinds[site] == END else 10**6
            configs[site] = replace(
                configs[site], strategy=strategy, argument=min(size or most, most)
            )
        if but_first:
            configs[self.counts[0]] = SiteConfig(Strategy.LOW)
        finish_after = self.request.finish_after * (1 if self.request.finish_after > 10**6 else 10)
        return replace(_FULL, size=self.request.size, configs=configs, finish_after=finish_after)


def find_scaling(oracle: Oracle, sites: Sites, examples: Sequence[Trace]) -> Scaling | None:
    """The strategies that gave the longest legal input."""
    sites.learn(examples)
    rng = Random(0)
    best: Trace | None = None
    furthest: Trace | None = None
    for size in _TRIAL_SIZES:
        for _ in range(_ROUNDS):
            starts = [each.request for each in (best, furthest) if each]
            traces = oracle.ask([_varied(starts, sites, size, rng) for _ in range(_RUNS)])
            sites.learn(traces)
            legal = [each for each in (best, *traces) if each and each.is_legal]
            best = max(legal, key=lambda each: len(each.text), default=None)
            broken = [each for each in traces if each.failures]
            furthest = max(broken, key=lambda each: each.read_count + each.checks, default=None)
    if best is None:
        return None
    counts, known = _counts(oracle, best, sites), (best, *examples)
    has_one_size = len({each.read_count for each in known}) == 1
    if not counts and not (has_one_size and {*sites.kinds.values()} <= {INTEGER, REAL}):
        return None  # it does grow, but it is not known how
    return Scaling(best.request, counts, max(each.read_count for each in known) * bool(counts))


def large_input(
    oracle: Oracle, sites: Sites, scaling: Scaling, size: int | None, strategy: Strategy, seed: int
) -> str | None:
    """With the counts at `size` or at their highest, and the other numbers by this strategy."""
    scaling = replace(scaling, request=_with_strategy(oracle, sites, scaling, strategy))
    for but_first in (False, True)[
        : 1 + (len(scaling.counts) > 1)
    ]:  # the first may count test cases
        for more in range(3):
            request = replace(scaling.sized(size, sites, but_first), seed=seed + more)
            (trace,) = oracle.ask([request])
            if trace.is_legal and len(trace.text) >= scaling.least_bytes:
                return trace.text
            if not trace.failures or trace.read_count > 200_000:
                break  # it is too long, or too costly to draw again
    return None


def _varied(starts: Sequence[Request], sites: Sites, size: int, rng: Random) -> Request:
    start = rng.choice(starts) if starts and rng.random() < 0.9 else None
    configs = {site: sites.random_config(site, rng) for site in sites.kinds}
    changed = rng.choices(list(configs), k=rng.choice((1, 1, 2, 3))) if configs else []
    if start:
        configs |= {site: config for site, config in start.configs.items() if site not in changed}
    if changed and rng.random() < 0.3:  # neighbours often need the same strategy, such as rising
        at = list(configs).index(changed[0])
        alike = (s for s in list(configs)[at : at + 4] if sites.kinds[s] == sites.kinds[changed[0]])
        configs |= dict.fromkeys(alike, configs[changed[0]])
    grows = rng.random() < 0.5
    for site, config in configs.items():
        if (config.strategy is Strategy.SIZED and grows) or (
            site in changed and rng.random() < 0.4
        ):
            configs[site] = replace(config, strategy=Strategy.SIZED, argument=size)
    spread = rng.choice((start.size if start else 3, 3, size))
    finish_after = rng.choice((start.finish_after if start else 10**9, 10**9, 3 * size))
    return replace(
        _TRIAL, seed=rng.getrandbits(60), size=spread, configs=configs, finish_after=finish_after
    )


def _counts(oracle: Oracle, legal: Trace, sites: Sites) -> tuple[int, ...]:
    """The sites with whose value, or length, the input grows."""

    def trials(configs: Mapping[int, SiteConfig]) -> Iterator[Request]:
        for site, config in configs.items():
            for size in (10, 30):
                sized = replace(config, strategy=Strategy.SIZED, argument=size)
                yield replace(legal.request, configs={**small, site: sized}, keep_going=True)

    configs = legal.request.configs
    small = {
        s: replace(w, argument=3) if w.strategy is Strategy.SIZED else w for s, w in configs.items()
    }
    free = {
        site: config
        for site, config in configs.items()
        if sites.kinds[site] not in (REAL, LETTER)
        and (sites.kinds[site] == INTEGER or config.strategy not in (Strategy.LIKE, Strategy.PICK))
    }
    traces = oracle.ask([*trials(free)])
    return tuple(
        site
        for site, short, long in zip(free, traces[::2], traces[1::2], strict=True)
        if len(long.text) >= len(short.text) + 20
        and (long.read_count > short.read_count or len(long.text) > 1.5 * len(short.text))
    )


def _with_strategy(oracle: Oracle, sites: Sites, scaling: Scaling, strategy: Strategy) -> Request:
    """Each number that is no count takes the strategy, if a trial input is legal with it."""
    request = scaling.request
    for site in request.configs:
        if site not in scaling.counts and sites.kinds[site] in (INTEGER, REAL):
            trial = replace(request, configs={**request.configs, site: SiteConfig(strategy)})
            traces = oracle.ask([replace(trial, seed=trial.seed + more) for more in range(4)])
            request = trial if all(each.is_legal for each in traces) else request
    return request
