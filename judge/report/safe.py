"""Turning other people's text into something that a terminal, XML or a page shows as text."""

import os
import re
import unicodedata

_UNUSUAL = re.compile(r"[^\t\n -~]")
_NOT_PLAIN_ASCII = re.compile(r"[^ -~]")
# Hangul fillers and the empty Braille cell: letters and a symbol to Unicode, blank to the eye.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def printable(text: str | bytes) -> str:
    """Control and format characters, and bytes that are not UTF-8, spelt out as escapes.

    Newlines and tabs stay.
    """
    if isinstance(text, bytes):
        text = text.decode("utf-8", "backslashreplace")
    return _UNUSUAL.sub(
        lambda found: found[0] if _is_harmless(found[0]) else _spelt(found[0]), text
    )


def one_line(text: str | bytes) -> str:
    """As `printable`, with newlines and tabs spelt out too."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def visible(text: str) -> str:
    """As `one_line`, with every blank but the plain space spelt out too."""

    def show(found: re.Match[str]) -> str:
        seen = found[0].isprintable() and found[0] not in _BLANK_LETTERS
        return found[0] if seen else _spelt(found[0])

    return _NOT_PLAIN_ASCII.sub(show, text)


def pasteable(command: str) -> str:
    """A command quoted by shlex, on one printable line that means the same to bash and zsh."""
    if os.name == "nt":
        return one_line(command)

    def splice(found: re.Match[str]) -> str:
        if _is_harmless(found[0]):
            return found[0]
        # shlex has put it inside single quotes. Close them, add it as $'...', and reopen them.
        raw = found[0].encode("utf-8", "surrogateescape" if _is_byte(found[0]) else "replace")
        return "'$'" + "".join("\\n" if byte == 10 else f"\\x{byte:02x}" for byte in raw) + "''"

    return _NOT_PLAIN_ASCII.sub(splice, command)


def _is_harmless(character: str) -> bool:
    return character.isprintable() or unicodedata.category(character) == "Zs"


def _is_byte(character: str) -> bool:
    """Python reads a file name's undecodable bytes as these surrogates."""
    return "\udc80" <= character <= "\udcff"


def _spelt(character: str) -> str:
    return f"\\x{ord(character) - 0xDC00:02x}" if _is_byte(character) else ascii(character)[1:-1]
