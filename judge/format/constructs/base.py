"""What a construct is. To add one, subclass `Construct` and list the class in registry.py.

`usages` and `evaluate` are enough for it to be parsed and checked, and inputs are then drawn
until it holds. The hooks of `Builder` make it hold by construction: `draw` when generating,
`allows` when enumerating and `repair` when shrinking are the usual three.
"""

from typing import Any, ClassVar

from judge.format.expressions import Call, Data, Expr, Name
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Form, Resolver
from judge.format.variables import Builder, Rule


class Construct(Call, Builder, frozen=True, dict=True):
    """An instance is one use in a constraint: `function` is the name, and `args` are resolved."""

    # Each name with its arguments, as an error shows it. "..." allows any number of them.
    usages: ClassVar[tuple[str, ...]]
    proposals: ClassVar[tuple[str, ...]] = ()  # its likely uses; proposals.py fills them in
    form: ClassVar[Form] = "condition"
    is_last: ClassVar[bool] = False  # it is resolved once all other bounds are known

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        """Check the arguments. Unless overridden: a line, a column or a string, then numbers."""
        var = resolver.array(call.args[0])
        if len(var.shape) != 1:
            hint = f"{call.name} takes one line or one column of values"
            raise resolver.text.error(call.args[0], hint)
        return cls(call.name, (Name(var.name), *map(resolver.number, call.args[1:])))

    def evaluate(self, *values: Any) -> Any:
        """Whether it holds for these values of its arguments, or the number that it gives."""
        raise NotImplementedError

    def plan(self, scope: Scope, rule: Rule) -> None:
        """Add builders and bounds. Unless overridden, it is itself its first variable's builder.

        Planning calls this several times as bounds narrow, and never under `or` or `not`.
        """
        scope[self.names()[0]].plan.use(self)

    def value(self, data: Data) -> Any:
        return self.evaluate(*[arg.value(data) for arg in self.args])
