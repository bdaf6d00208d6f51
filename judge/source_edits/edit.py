"""One change within one line of a source. It may add a line beside that one."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Edit:
    start: int  # in bytes of UTF-8, as the parser counts
    end: int
    text: str  # takes the place of those bytes
    line: int
    # How often real fixes are of this kind, shared among the alternatives at this place.
    weight: float = field(compare=False)
    is_patch: bool = False  # it overrides the answer of some inputs, wherever the mistake may be

    def apply(self, source: str) -> str:
        code = source.encode(errors="replace")
        return (code[: self.start] + self.text.encode() + code[self.end :]).decode()

    def corrected_line(self, source: str) -> str:
        lines = self.apply(source).split("\n")[self.line - 1 : self.line + self.text.count("\n")]
        return "\n".join(map(str.rstrip, lines))

    def column(self, source: str) -> int:
        """In characters, from 1."""
        before = source.encode(errors="replace")[: self.start]
        return len(before.rpartition(b"\n")[2].decode()) + 1
