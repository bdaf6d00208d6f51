"""Finding the constraints behind a validator's `ensure` calls.

Inputs are made from the format so far, and the validator says which conditions each one breaks.
A constraint is taken if the inputs that break it are those that break such a condition, and if no
legal input breaks it. Then better inputs are made, until nothing changes.

A constraint that is not translated from the source is a guess, and may merely go together with the
real condition: long rows hold repeats more often, but their length is not what is wrong. So a guess
is kept only if a search for a legal input that breaks just it finds none.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random

from msgspec import Struct

from judge.describe.constraints import Constraint
from judge.describe.validator.protocol import Oracle, Trace
from judge.describe.validator.sampling import Sites, repaired
from judge.describe.validator.translation import Translator
from judge.format.constructs.proposals import proposals
from judge.format.errors import FormatError
from judge.format.functions import flat
from judge.format.generating.generate import check_satisfiable, generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.format.text import is_readable, read, values_by_variable, write

_ROUNDS = 4
_STYLES = (None,) * 44  # None gives a small input
_LARGER_STYLES = tuple(map(Style, (150, 300, 600, 600)))
_INPUTS_AGAINST_A_GUESS, _INPUTS_TO_REPAIR = 16, 8
_MOST_REVISIONS = 6  # of the guesses, in one round
_MOST_GUESSES = 180
_FEWEST_FAILURES, _FEWEST_PASSES = 3, 8  # inputs, before a partial explanation is trusted


class Findings(Struct, frozen=True):
    clauses: list[str]
    unexplained: list[str]  # the source of each `ensure` that they may not cover
    acceptance: float  # the share of the format's inputs that are legal
    legal: list[Trace]


@dataclass
class Learner:
    layout: str
    where: Sequence[str]  # what is known already
    oracle: Oracle
    sites: Sites
    translator: Translator
    _pool: list[Trace] = field(default_factory=list)  # all are legal under `where`
    _formats: dict[tuple[str, ...], Format | None] = field(default_factory=dict)
    _verdicts: dict[tuple[str, Trace], bool] = field(default_factory=dict)
    _confirmed: set[tuple[str, frozenset[str]]] = field(default_factory=set)  # beside what others
    _rejected: set[str] = field(default_factory=set)
    _rng: Random = field(default_factory=lambda: Random(0))

    def learn(self, examples: Iterable[Trace]) -> Findings:
        self._pool = [each for each in examples if self.allows((), each.text)]
        stated: list[str] = []
        guessed: list[str] = []
        for _ in range(_ROUNDS):
            clauses = [*stated, *guessed]
            latest = self._try(self._inputs(clauses, _STYLES + _LARGER_STYLES))
            stated = self._translations()
            revised = self._tested_guesses(stated)
            if self.oracle.seconds_left <= 0:  # the round was cut short, and refutes only some
                revised = revised or [*filter(self._is_possible, guessed)]
            guessed = revised
            if [*stated, *guessed] == clauses or self.oracle.seconds_left <= 0:
                break
        if [*stated, *guessed] != clauses:
            latest = self._try(self._inputs([*stated, *guessed], _STYLES)) or latest
        legal = [each for each in self._pool if each.is_legal]
        acceptance = sum(each.is_legal for each in latest) / max(len(latest), 1)
        clauses = [*stated, *guessed]
        return Findings(clauses, self._unexplained(clauses), acceptance, legal)

    def format(self, clauses: Sequence[str]) -> Format | None:
        if (key := tuple(clauses)) not in self._formats:
            self._formats[key] = None
            with suppress(FormatError):
                self._formats[key] = parse_format(self.layout, "\n".join([*self.where, *key]))
        return self._formats[key]

    def allows(self, clauses: Sequence[str], text: str) -> bool:
        return (format := self.format(clauses)) is not None and is_readable(format, text)

    @cached_property
    def _guesses(self) -> list[str]:
        known = self.format([])
        return [*dict(proposals(known))][:_MOST_GUESSES] if known else []

    def _inputs(self, clauses: Sequence[str], styles: Sequence[Style | None]) -> Iterator[str]:
        format = self.format(clauses)
        with suppress(FormatError):
            for style in styles:
                if format and self.oracle.seconds_left > 0:
                    yield write(format, generate(format, self._rng, style))

    def _try(self, texts: Iterable[str]) -> list[Trace]:
        traces = [
            each for each in self.oracle.check([*dict.fromkeys(texts)], traced=1) if each.text
        ]
        self._pool += traces
        return traces

    def _breaks(self, clause: str, trace: Trace) -> bool:
        if (clause, trace) not in self._verdicts:
            self._verdicts[clause, trace] = not self.allows([clause], trace.text)
        return self._verdicts[clause, trace]

    def _is_possible(self, clause: str) -> bool:
        """Whether it parses, and every legal input meets it."""
        legal = (each for each in self._pool if each.is_legal)
        return bool(self.format([clause])) and not any(self._breaks(clause, t) for t in legal)

    def _can_be_met(self, clauses: Sequence[str]) -> bool:
        try:
            if format := self.format(clauses):
                check_satisfiable(format)
        except FormatError:
            self._formats[tuple(clauses)] = format = None
        return format is not None

    def _ensures(self) -> dict[int, str]:
        return dict(sorted(pair for trace in self._pool for pair in trace.ensures.items()))

    def _translations(self) -> list[str]:
        """The translations of each `ensure` that only inputs which fail that `ensure` break."""
        found: list[str] = []
        for number, call in self._ensures().items():
            held = [t for t in self._pool if t.is_complete and number not in t.failures]
            for clause in self.translator.clauses(call):
                is_new = clause not in found and self._is_possible(clause)
                if is_new and not any(self._breaks(clause, trace) for trace in held):
                    is_idle = not any(self._breaks(clause, trace) for trace in self._pool)
                    if not (is_idle and self._is_implied(clause)):
                        found += [clause] * self._can_be_met([*found, clause])
        return found

    def _is_implied(self, clause: str) -> bool:
        """Whether it only repeats a variable's constant bound."""
        match Constraint(clause).comparisons:
            case [(left, "<" | "<=" | "==", right)] if not (left.names and right.names):
                subject = left if left.names else right
                is_variable = subject.node.data == "name" or subject.function == "len"
                return is_variable and self._ranges([clause]) == self._ranges([])
        return False

    def _ranges(self, clauses: Sequence[str]) -> list[tuple[float, float]] | None:
        format = self.format(clauses)
        return [(var.least, var.most) for var in format.variables()] if format else None

    def _meeting(self, clauses: Sequence[str]) -> list[Trace]:
        return [t for t in self._pool if not any(self._breaks(c, t) for c in clauses)]

    def _tested_guesses(self, stated: Sequence[str]) -> list[str]:
        """Explanations that stand the test. One that fails it makes room for the next best."""
        kept: list[str] = []
        for _ in range(_MOST_REVISIONS):
            guesses = self._explanations(stated)
            others = {g: [each for each in (*stated, *guesses) if each != g] for g in guesses}
            kept = [guess for guess in guesses if self._is_enforced(guess, others[guess])]
            if kept == guesses and (pinned := self._pinned([*stated, *guesses])):
                # A validator that wanted just one value would have said so in the read's bounds.
                kept = [guess for guess in guesses if pinned <= self._pinned(others[guess])]
                self._rejected |= {*guesses} - {*kept}
            if kept == guesses:
                break
        return [guess for guess in kept if self._is_possible(guess)]

    def _is_enforced(self, guess: str, others: Sequence[str]) -> bool:
        """Whether inputs that break just it are refused, even with other values redrawn."""
        if (guess, frozenset(others)) in self._confirmed:
            return True

        def breaks(text: str) -> bool:
            return not self.allows([guess], text) and self.allows((), text)

        against = filter(breaks, self._inputs(others, _STYLES))
        self._try(islice(against, _INPUTS_AGAINST_A_GUESS))
        if self._is_possible(guess):
            refused = {t.text for t in self._meeting(others) if self._breaks(guess, t)}
            shortest = sorted(refused, key=lambda text: (len(text), text))[:_INPUTS_TO_REPAIR]
            legal = repaired(self.oracle, self.sites, shortest, breaks, self._rng)
            self._pool += legal
            if refused and not legal and self.oracle.seconds_left > 0:
                self._confirmed.add((guess, frozenset(others)))
                return True
        return False

    def _pinned(self, clauses: Sequence[str]) -> set[str]:
        """The variables that have one and the same value in all the inputs of these clauses."""
        if (format := self.format(clauses)) is None:
            return set()
        first: dict[str, object] = {}
        pinned = {var.name for var in format.variables()}
        for text in self._inputs(clauses, _STYLES + _LARGER_STYLES):
            for var, value in values_by_variable(format.top, read(format, text)):
                values = flat(value) if var.shape else [value]
                if any(each != first.setdefault(var.name, each) for each in values):
                    pinned.discard(var.name)
            if not pinned:
                break
        return pinned & {*first}

    def _explanations(self, stated: Sequence[str]) -> list[str]:
        """Constructs for the conditions that inputs still break."""
        found: list[str] = []
        for number in dict.fromkeys(n for trace in self._meeting(stated) for n in trace.failures):
            for guess in self._explain(number, self._meeting([*stated, *found])):
                found += [guess] * self._can_be_met([*stated, *found, guess])
        for guess in found.copy():  # `u != v` says nothing more once there is `tree(u, v)`
            others = [each for each in (*stated, *found) if each != guess]
            if not any(self._breaks(guess, trace) for trace in self._meeting(others)):
                found.remove(guess)
        return found

    def _explain(self, number: int, pool: Sequence[Trace]) -> list[str]:
        failing = {trace for trace in pool if number in trace.failures}
        broken = {
            guess: {trace for trace in pool if self._breaks(guess, trace)}
            for guess in (self._guesses if failing else ())
            if self.oracle.seconds_left > 0
            and guess not in self._rejected
            and self._is_possible(guess)
        }
        if whole := [guess for guess in broken if failing <= broken[guess]]:
            return [min(whole, key=lambda guess: len(broken[guess]))]
        # No one construct covers it. Some may still be parts of it.
        passing = {trace for trace in pool if trace.is_complete} - failing
        parts = [guess for guess in broken if broken[guess].isdisjoint(passing)]
        found = []
        while parts and len(passing) >= _FEWEST_PASSES:
            best = max(parts, key=lambda guess: len(broken[guess] & failing))
            if len(broken[best] & failing) < _FEWEST_FAILURES:
                break
            found.append(best)
            failing -= broken[best]
        return found

    def _unexplained(self, clauses: Sequence[str]) -> list[str]:
        broken = {number for trace in self._meeting(clauses) for number in trace.failures}
        return [
            call
            for number, call in self._ensures().items()
            if number in broken
            or (
                self.translator.has_large_number(call)
                and not any(self._is_possible(each) for each in self.translator.clauses(call))
            )
        ]
