"""Finding the class to run among compiled JVM classes, whatever their author called them."""

import io
import struct
from collections.abc import Iterator, Mapping

from judge.lexing import java_classes
from judge.programs.sources import Source

_STATIC = 0x0008
# Bytes after the tag of each kind of constant, besides text.
_CONSTANT_SIZES = {5: 8, 6: 8, 15: 3} | dict.fromkeys((7, 8, 16, 19, 20), 2)


def main_class(source: Source, files: Mapping[str, bytes]) -> str | None:
    """The class to run: Main, else the public one, else the file's namesake, else the first."""
    declared = java_classes(source.text) if source.language.family == "java" else []
    preferred = [
        "Main",
        "SubmittedKt",
        *(name for name, is_public in declared if is_public),
        source.path.stem,
        *(name for name, _ in declared),
    ]
    candidates = []
    for data in _class_files(files):
        name, is_static = _read_class(data)
        if is_static is not None:
            simple = name.rpartition("/")[2]
            rank = preferred.index(simple) if simple in preferred else len(preferred)
            candidates.append((not is_static, rank, len(name), name.replace("/", ".")))
    return min(candidates)[-1] if candidates else None


def _class_files(files: Mapping[str, bytes]) -> Iterator[bytes]:
    for name, data in files.items():
        if name.endswith(".class"):
            yield data
        elif name.endswith(".jar"):
            import zipfile

            with zipfile.ZipFile(io.BytesIO(data)) as jar:
                for member in jar.namelist():
                    if member.endswith(".class") and not member.startswith(("kotlin/", "META-")):
                        yield jar.read(member)


def _read_class(data: bytes) -> tuple[str, bool | None]:
    """The class's name, and whether its `main` is the classic static one; None without a `main`."""
    stream = io.BytesIO(data[8:])

    def number(code: str = "H") -> int:
        return int(struct.unpack(f">{code}", stream.read(struct.calcsize(code)))[0])

    def members() -> list[tuple[int, bytes, bytes]]:
        found = []
        for _ in range(number()):
            found.append((number(), constants[number()], constants[number()]))
            for _ in range(number()):
                number()
                stream.read(number("I"))
        return found

    count, constants = number(), [b""]
    while len(constants) < count:
        tag = number("B")
        constants.append(stream.read(number() if tag == 1 else _CONSTANT_SIZES.get(tag, 4)))
        if tag in (5, 6):  # a long or a double takes two places
            constants.append(b"")
    number()
    name = constants[int.from_bytes(constants[number()])].decode(errors="replace")
    number()
    stream.read(2 * number())
    members()
    mains = [
        bool(flags & _STATIC) and signature != b"()V"
        for flags, method, signature in members()
        if method == b"main" and signature in (b"([Ljava/lang/String;)V", b"()V")
    ]
    return name, any(mains) if mains else None
