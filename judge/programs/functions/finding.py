"""Which function of a source is the solution, if the source is not a program of its own."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from judge.errors import UsageError
from judge.lexing import scan
from judge.programs.functions.types import Unsupported, guessed_type, read_type
from judge.programs.sources import Source
from judge.signature import Parameter, Signature, Type
from judge.values import replace

if TYPE_CHECKING:
    from judge.programs.functions.declarations import Declarations, Declared

_NODES = ("ListNode", "TreeNode")
_USUAL = re.compile(r"\b[Ss]olution\b")
_MAIN = re.compile(r"\bmain\s*\(|#\s*define\b.*\bmain\b")
_READS = re.compile(
    r"(?<![\w.])input\s*\(|\b(?:stdin|fileinput|cin|scanf|getchar|readline|readFileSync|readSync)\b"
    r"|\bSystem\.in\b|\b(?:open|read)\s*\(\s*0"
)
_PRINTS = re.compile(r"\b(?:print|stdout|console|write\w*)\b")
_DECLARED = re.compile(r"\b(?:def|bool|boolean|int|function) (\w+) ?\(")
# What LeetCode gives JavaScript from packages.
_JS_PACKAGES = re.compile(
    r"\bnew ((?:M(?:in|ax))?(?:PriorityQueue|Heap)|Queue|Deque)\b|(?<![\w.])(_)\.\w"
)


def takes_functions(source: Source) -> bool:
    """Whether there is a harness for its language."""
    language = source.language
    if language.family == "javascript":
        return source.path.suffix.lower() != ".mjs" and ".js" in language.extensions
    return language.family in ("python", "java") or ".cpp" in language.extensions


def reads_input(source: Source) -> bool:
    return bool(_READS.search(_code(source)))


def find_function(
    source: Source,
    name: str | None = None,
    *,
    is_expected: bool = False,
    like: Sequence[Signature] = (),
) -> Signature | None:
    """The function to call; None for an ordinary program. UsageError if it cannot be called.

    Unless a function `is_expected` or named, a source that has a `main` or prints is a program.
    Where several functions could be meant, one that is `like` those of other files is chosen.
    """
    is_expected = is_expected or bool(name)
    if not takes_functions(source) or not (is_expected or _may_be_function(source)):
        return None
    from judge.programs.functions.declarations import declarations

    found = declarations(source.text, source.language.family)
    functions = [each for each in found.functions if each.name != "main"]
    named = _named(functions, name)
    candidates = named or _entries(source, functions, is_expected)
    if not candidates or (not named and _is_program(source, found, candidates, is_expected)):
        return None
    chosen = _chosen(source, candidates, like)
    try:
        _require_nothing_else(source, found)
        return _signature(source, chosen, functions)
    except Unsupported as what:
        raise UsageError(
            f"{source.path}: {chosen.name} needs {what}, which judge cannot supply. It passes "
            "numbers, booleans, characters, strings, lists, ListNode and TreeNode"
        ) from None


def uncalled_functions(source: Source) -> list[str]:
    """The names of its functions, if a script defines some and neither reads nor prints."""
    if source.language.family not in ("python", "javascript") or reads_input(source):
        return []
    from judge.programs.functions.declarations import declarations

    found = declarations(source.text, source.language.family)
    run = _reached(found, found.top + found.guarded)
    names = [*dict.fromkeys(each.name for each in found.functions if not each.owner)]
    return [] if _PRINTS.search(run) or _words(run) & {*names} else names


def _code(source: Source) -> str:
    return scan(source.text, source.language.family).code


def _may_be_function(source: Source) -> bool:
    """A quick look, which spares nearly every ordinary program the parser."""
    if source.language.family in ("c", "java"):
        texts = (text.decode(errors="replace") for _, text in source.companions)
        return not any(map(_MAIN.search, (_code(source), *texts)))
    if not re.search(r"\bclass\b|\bsolution\b|\bfunction\b|=>", source.text):
        return False
    return not (reads_input(source) and _PRINTS.search(_code(source)))


def _is_program(
    source: Source, found: "Declarations", entries: Sequence["Declared"], is_expected: bool
) -> bool:
    """Whether its own code takes the place of a harness."""
    names = {each.owner or each.name for each in entries}
    is_usual = any(map(_USUAL.fullmatch, names))
    if reads_input(source) and not is_usual:
        return True  # it only happens to have functions
    if source.language.family in ("c", "java"):
        return False
    run = _reached(found, found.top + ("" if is_expected else found.guarded))
    is_driven = bool(names & _words(run) or _PRINTS.search(run))
    return is_driven and (not is_expected or bool(_READS.search(run)))


def _reached(found: "Declarations", code: str) -> str:
    """The code, and the bodies of all that it may call."""
    waiting = found.functions
    while called := [each for each in waiting if (each.owner or each.name) in _words(code)]:
        code += "\n".join(each.body for each in called)
        waiting = [each for each in waiting if each not in called]
    return code


def _words(code: str) -> set[str]:
    return set(re.findall(r"[\w$]+", code))


def _named(functions: Sequence["Declared"], name: str | None) -> list["Declared"]:
    if name != "Solution" and any(each.owner == name for each in functions if name):
        return [_constructor(functions, name or "")]
    return _outermost([f for f in functions if name in (f.name, f"{f.owner}.{f.name}")])


def _entries(
    source: Source, functions: Sequence["Declared"], is_expected: bool
) -> list["Declared"]:
    """The functions that a site might call. A constructor stands for a class that is driven."""
    own = [each for each in functions if each.owner == "Solution"]
    if own and _constructor(functions, "Solution").parameters:
        return [_constructor(functions, "Solution")]
    free = [each for each in functions if not each.owner and each.parameters]
    methods = [each for each in own if each.name != "Solution" and (each.parameters or is_expected)]
    for group in (methods, free):
        if usual := [each for each in group if each.name == "solution"]:
            return _outermost(usual)
    if methods:
        return _outermost([each for each in methods if each.is_public] or methods)
    owners = dict.fromkeys(
        each.owner for each in functions if each.owner not in ("", "Main", *_NODES)
    )
    if not (is_expected or source.language.family == "javascript"):
        free = []
    entries = [*free, *(_constructor(functions, owner) for owner in owners)]
    # A class that some function uses is a helper, and so is a function that a class uses.
    return [
        entry
        for entry in entries
        if not any(
            entry.name in _words(f.body + str(f.parameters))
            for f in functions
            if (f.owner or f.name) != entry.name
        )
    ] or entries


def _constructor(functions: Sequence["Declared"], owner: str) -> "Declared":
    members = [each for each in functions if each.owner == owner]
    written = [each for each in members if each.name == owner and each.is_public]
    return written[0] if written else replace(members[0], name=owner, parameters=(), body="")


def _outermost(functions: Sequence["Declared"]) -> list["Declared"]:
    """Those that no other one calls. Of overloads that call each other, the shortest."""

    def is_called(function: "Declared") -> bool:
        call = re.compile(rf"(?:(?<![\w.>])|self\.|this\.|this->|::){re.escape(function.name)}\b")
        return any(
            call.search(each.body)
            for each in functions
            if each.name != function.name or len(each.parameters) < len(function.parameters)
        )

    return [each for each in functions if not is_called(each)] or [*functions]


def _chosen(source: Source, candidates: list["Declared"], like: Sequence[Signature]) -> "Declared":
    def names(function: "Declared") -> list[str]:
        return [name for name, _ in function.parameters]

    tests: tuple[Callable[[Declared], bool], ...] = (
        lambda f: any(f.name == each.name for each in like),
        lambda f: any(names(f) == [p.name for p in each.parameters] for each in like),
        lambda f: any(len(f.parameters) == len(each.parameters) for each in like),
        lambda f: bool(re.search(rf"\bYour {f.name} object\b", source.text)),
        lambda f: bool(f.parameters) or f.name == f.owner,
    )
    for test in tests:
        candidates = [*filter(test, candidates)] or candidates
    if len(choices := dict.fromkeys(each.name for each in candidates)) > 1:
        raise UsageError(
            f"{source.path}: the solution could be {' or '.join(choices)}; "
            "name it with --function NAME"
        )
    return candidates[0]


def _signature(source: Source, chosen: "Declared", functions: Sequence["Declared"]) -> Signature:
    if chosen.name != chosen.owner:
        return _typed(source, chosen)
    members = [each for each in functions if each.owner == chosen.owner]
    methods = dict[str, Signature]()
    for each in members:
        if each.is_public and each.name != chosen.name:
            try:
                methods.setdefault(each.name, _typed(source, each))
            except Unsupported:
                if not any(each.name in _words(other.body) for other in members if other != each):
                    raise  # otherwise it is a helper
    if not methods:
        raise UsageError(f"{source.path}: class {chosen.name} has no public method to call")
    constructor = _typed(source, replace(chosen, returns="void"))
    return replace(constructor, methods=tuple(methods.values()), owner="")


def _typed(source: Source, function: "Declared") -> Signature:
    aliases = _code(source) if source.language.family == "c" else ""
    parameters = tuple(Parameter(n, read_type(type, aliases)) for n, type in function.parameters)
    nodes = [each for each in parameters if each.type.has_nodes]
    for each in nodes:
        beside_root = nodes[0].name == "root" and not re.search("(?i)root|tree|head", each.name)
        if each.name == "target" or (each.type.base == "tree" and beside_root):
            raise Unsupported(f"`{each.name}`, a {each.type.spelling} within another argument")
    return Signature(
        function.name, parameters, read_type(function.returns, aliases), owner=function.owner
    )


def _require_nothing_else(source: Source, found: "Declarations") -> None:
    """A site's template declares in a comment what only that task supplies."""
    scanned = scan(source.text, source.language.family)
    defined = {word for each in found.functions for word in (each.owner, each.name)}
    defined |= _words(found.top) if source.language.family != "java" else set()
    if re.search(r"\bAPI\b", source.text) and "API" not in scanned.uncommented:
        for name in set(_DECLARED.findall(source.text)) - set(_DECLARED.findall(scanned.code)):
            if name not in defined and re.search(rf"(?<![\w.>]){name}\(", scanned.code):
                raise Unsupported(f"the API {name}")
    for package in _JS_PACKAGES.finditer(scanned.code * (source.language.family == "javascript")):
        if (name := package[1] or package[2]) not in defined:
            raise Unsupported("Lodash" if name == "_" else f"the class {name}")


def with_guessed_types(source: Source, signature: Signature) -> Signature:
    """Fill in what no file has a type for, from names and use."""
    from judge.programs.functions.declarations import declarations

    functions = declarations(source.text, source.language.family).functions
    owner = signature.name if signature.methods else signature.owner

    def guessed(function: Signature) -> Signature:
        its = next((f for f in functions if (f.owner, f.name) == (owner, function.name)), None)
        parameters = tuple(
            Parameter(each.name, guessed_type(each.name, its.body, _code(source)))
            if its and each.type == Type()
            else each
            for each in function.parameters
        )
        is_void = its and not its.returns_a_value and its.name != "solution"
        returns = Type("void") if is_void and function.returns == Type() else function.returns
        return replace(function, parameters=parameters, returns=returns)

    return replace(guessed(signature), methods=tuple(map(guessed, signature.methods)))
