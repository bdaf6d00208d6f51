"""Two constructs that the language does not have, to show that a class each is all they need."""

from itertools import accumulate
from math import isqrt

from judge.format.constructs.base import Construct
from judge.format.expressions import Binary, Call, Const, Name
from judge.format.generating.arrays import number_range


def _depths(brackets):
    return list(accumulate((1 if each == "(" else -1 for each in brackets), initial=0))


class Balanced(Construct):
    usages = ("balanced(S)",)

    @classmethod
    def resolve(cls, resolver, call):
        parity = Binary("%", resolver.array(call.args[0]).shape[0], Const(2))
        return Call("and", (Binary("==", parity, Const(0)), super().resolve(resolver, call)))

    def evaluate(self, brackets):
        return min(_depths(brackets)) == _depths(brackets)[-1] == 0

    def draw(self, draw):
        return self.repair(draw.var, draw.data, draw.rng.choices((0, 1), k=draw.count))

    def repair(self, var, data, numbers):
        opening, closing = map(var.to_number, "()")
        repaired, depth = [], 0
        for left, number in zip(range(len(numbers), 0, -1), numbers, strict=True):
            repaired.append(opening if depth == 0 else closing if depth >= left else number)
            depth += 1 if repaired[-1] == opening else -1
        return repaired

    def allows(self, var, data, before, value):
        return _depths([*before, value])[-1] >= 0


def _is_prime(number):
    return number > 1 and all(number % d for d in range(2, isqrt(number) + 1))


class Prime(Construct):
    """Of a scalar or of each element."""

    usages = ("prime(A)",)
    survives_sorting = True

    @classmethod
    def resolve(cls, resolver, call):
        return cls(call.name, (Name(resolver.whole(call.args[0]).name),))

    def evaluate(self, value):
        return all(map(_is_prime, value if isinstance(value, list) else [value]))

    def draw(self, draw):
        low, high = number_range(draw.var, draw.data)
        numbers = [draw.rng.randint(low, high) for _ in range(draw.count)]
        return self.repair(draw.var, draw.data, numbers)

    def draw_scalar(self, draw, redraws):
        return self.draw(draw)[0]

    def repair(self, var, data, numbers):
        return [next(filter(_is_prime, range(number, 1, -1)), 2) for number in numbers]
