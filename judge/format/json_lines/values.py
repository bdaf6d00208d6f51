"""What a format's `json:` line says."""

from collections.abc import Iterator

from msgspec import Struct

# Each form with the number of parts that it takes, or None for any number.
FORMS = {"rows": None, "chars": 1, "bools": 1, "tree": 2, "search_tree": 2, "calls": None}
TREES = ("tree", "search_tree")


class Value(Struct, frozen=True):
    """A variable, or a form such as `rows(u, v)`."""

    name: str
    parts: tuple["Value", ...] | None = None  # None for a variable
    label: str = ""  # in calls(), the name of the constructor's parameter

    @property
    def form(self) -> str:
        return "" if self.parts is None else self.name

    def walk(self) -> Iterator["Value"]:
        yield self
        for part in self.parts or ():
            yield from part.walk()

    @property
    def variables(self) -> list[str]:
        return [each.name for each in self.walk() if each.parts is None]

    def __str__(self) -> str:
        parts = (Argument(it.label, it) if it.label else it for it in self.parts or ())
        return f"{self.name}({', '.join(map(str, parts))})" if self.form else self.name


class Argument(Struct, frozen=True):
    name: str  # the parameter's, or for a list of calls the class's
    value: Value

    def __str__(self) -> str:
        is_plain = self.value.variables == [self.name]
        return str(self.value) if is_plain else f"{self.name} = {self.value}"


Notation = tuple[Argument, ...]


def line_names(notation: Notation) -> list[str]:
    """What each line of an input is called."""
    is_calls = any(each.value.form == "calls" for each in notation)
    return ["calls", "arguments"] if is_calls else [each.name for each in notation]
