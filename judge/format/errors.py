"""A mistake in a format, and the place in its text that the message points at."""

from msgspec import Struct

from judge.errors import UsageError


class Place(Struct, frozen=True):
    part: str  # "format" or "where"
    line: int
    column: int
    source_line: str


class FormatError(UsageError):
    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def describe(self, location: str) -> str:
        # Only a window of a very long line is worth showing.
        start = max(0, self.place.column - 70)
        shown = self.place.source_line[start : start + 100].replace("\t", " ")
        return f"{location}: {self.message}\n  {shown}\n  {' ' * (self.place.column - 1 - start)}^"

    def __str__(self) -> str:
        place = self.place
        return self.describe(f"{place.part}, line {place.line}, column {place.column}")


class Unbounded(FormatError):
    """A variable lacks a bound. Whoever writes a format for the user can add one and try again."""

    def __init__(self, name: str, upper: bool, place: Place) -> None:
        side, example = "upper" if upper else "lower", f"1 <= {name} <= 100"
        super().__init__(f"{name} has no {side} bound; add one, such as {example}", place)
        self.args, self.name, self.upper = (name, upper, place), name, upper
