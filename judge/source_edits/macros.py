"""The macros of a C or C++ source, and a disguise for those that the grammar would stumble over.

The disguise keeps every byte in its place, so the tree's positions hold in the real source.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from judge.lexing import scan

_DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\r?\n)*.*", re.MULTILINE)
_DEFINITION = re.compile(r"\s*#\s*define\s+(\w+)(\([^)]*\))?(.*)", re.DOTALL)
_WORD = re.compile(r"\b[A-Za-z_]\w*")
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")
_OPERATOR = r"(?:<<|>>|&&|\|\|)"
_ERROR_STREAMS = {"cerr", "clog", "stderr"}


class Macros:
    def __init__(self, code: bytes = b"") -> None:
        self._text = code.decode("latin-1")  # a character for each byte
        scanned = scan(self._text, "c")
        self._code = _DIRECTIVE.sub(lambda found: _blank(found[0]), scanned.code)
        self._bodies: dict[str, list[str]] = defaultdict(list)  # several, under `#if`
        self._with_arguments: set[str] = set()
        self._definitions = []
        self._directives = [*_DIRECTIVE.finditer(scanned.uncommented)]
        for directive in self._directives:
            if found := _DEFINITION.match(directive[0]):
                self._bodies[found[1]].append(re.sub(r"\\\r?\n", " ", found[3]).strip())
                self._with_arguments.update([found[1]] if found[2] else ())
                self._definitions.append((found[1], directive))

    @property
    def names(self) -> Collection[str]:
        return self._bodies.keys()

    @cached_property
    def words_in_use(self) -> set[str]:
        """The words that the macros bring into the code."""
        return self._words_behind(self._bodies.keys() & set(_WORD.findall(self._code)))

    @cached_property
    def loops(self) -> set[str]:
        """Those that stand for the head of a loop, as `rep(i, n)` does, perhaps through others."""
        found = {"for", "while"}
        for _ in range(4):
            found |= {
                name
                for name, bodies in self._bodies.items()
                if any(self._is_loop_head(body, found) for body in bodies)
            }
        return found - {"for", "while"}

    def is_number(self, name: str) -> bool:
        return any(
            re.match(r"(?:[-(\s]|\([a-z ]+\))*\d[^;]*$", body) for body in self._bodies_of(name)
        )

    def only_logs(self, name: str) -> bool:
        """Whether it writes to the error stream, or stands for nothing under some `#if`."""
        words = self._words_behind([name])
        is_logging = bool(words & _ERROR_STREAMS) and "cout" not in words
        return name in self._with_arguments and (is_logging or "" in self._bodies[name])

    def may_declare(self, name: str) -> bool:
        """`INT(n);` would lose its variable in braces."""
        bodies = (b for each in {name, *self._words_behind([name])} for b in self._bodies_of(each))
        return any(re.search(r"(?:^|;)\s*\w[\w:<>, ]*[\s>]\w+\s*[;(=,]", f"{b};") for b in bodies)

    def disguised(self, one_branch: bool = False) -> bytes:
        """`one_branch` is for a source whose `#if`s cut through statements."""
        text = [*self._text]
        for name, directive in self._definitions:
            # The grammar misreads a comment in a definition. Those with arguments it needs not see.
            shown = _blank(directive[0]) if name in self._with_arguments else directive[0]
            text[directive.start() : directive.end()] = shown
        for word in _WORD.finditer(self._code):
            if word[0] in self._bodies and (disguise := self._disguise(word)):
                start, end, shown = disguise
                text[start:end] = shown + _blank(self._text[start + len(shown) : end])
        for start, end in self._conditional_spans() if one_branch else ():
            text[start:end] = _blank(self._text[start:end])
        return "".join(text).encode("latin-1")

    def _conditional_spans(self) -> Iterator[tuple[int, int]]:
        """Each `#if` with its `#else` and `#endif`, and all of its branches but one."""
        open_ones: list[tuple[int | None, bool]] = []  # blank since where; whether one was kept
        for each in self._directives:
            word = each[0].lstrip(" \t#")
            if word.startswith("if"):
                open_ones.append((None, False))
            if word.startswith(("if", "el", "endif")) and open_ones:
                since, was_kept = open_ones.pop()
                yield each.start() if since is None else since, each.end()
                is_kept = not was_kept and self._may_hold(word)
                if not word.startswith("endif"):
                    open_ones.append((None if is_kept else each.end(), was_kept or is_kept))

    def _may_hold(self, directive: str) -> bool:
        """Only a test of one name is worked out, as a judge's compiler would."""
        test = re.fullmatch(r"(?:el)?if(ndef|\s*!)?(?:def|\s*defined)?[\s(]+(\w+)[\s)]*", directive)
        if test is None:
            return True
        is_set = test[2] in {*self._bodies, "ONLINE_JUDGE", "1"} or test[2].startswith("__")
        return is_set != bool(test[1])

    def _disguise(self, word: re.Match[str]) -> tuple[int, int, str] | None:
        """The span of a macro's use, and the ordinary code that has the same shape."""
        name, (start, end), body = word[0], word.span(), self._bodies[word[0]][-1]
        is_called = name in self._with_arguments
        if is_called and not re.match(r"\s*\(", self._code[end : end + 80]):
            return None
        if (is_called and name in self.loops) or re.fullmatch(r"else\s+if", body):
            start -= len(name) == 1 and self._code[start - 1] in " \t"
            return (start, end, "if") if end - start > 1 else None
        if name in self.loops:
            return start, end, ""
        end = self._end_of_call(end) if is_called else end
        is_ended = self._code[end : end + 80].lstrip().startswith(";")
        if body.endswith((";", "}")) and not is_ended and self._starts_a_statement(start):
            return start, end, "{}" if end - start > 1 else ";"
        if re.match(_OPERATOR, body) and end - start > 1:  # such as `<< " " <<`, or `<< endl`
            return start, end, body[-2:] if re.search(rf"{_OPERATOR}$", body) else ""
        if is_called and re.match(r"(?:std::)?\w+\s*<.*>$", body):  # a type
            return start, end, "T" * len(self._text[start:end].split("\n")[0])
        return None if body or is_called else (start, end, "")

    def _starts_a_statement(self, position: int) -> bool:
        return bool(re.search(r"(?:^|[;{})]|\belse)$", self._code[:position].rstrip()[-5:]))

    def _end_of_call(self, position: int) -> int:
        depth = 0
        for bracket in re.compile(r"[()]").finditer(self._code, position):
            if not (depth := depth + (1 if bracket[0] == "(" else -1)):
                return bracket.end()
        return position

    def _is_loop_head(self, body: str, loops: set[str]) -> bool:
        outline = body
        while _INNERMOST_BRACKETS.search(outline):
            outline = _INNERMOST_BRACKETS.sub(" ", outline)
        is_head = all(each in (*loops, "if") or each in self._bodies for each in outline.split())
        return is_head and not loops.isdisjoint(_WORD.findall(body))

    def _bodies_of(self, name: str) -> list[str]:
        return self._bodies.get(name, [])

    def _words_behind(self, names: Iterable[str]) -> set[str]:
        found, waiting = set[str](), [*names]
        while waiting:
            words = set(_WORD.findall(" ".join(self._bodies_of(waiting.pop())))) - found
            found |= words
            waiting += words
        return found


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)
