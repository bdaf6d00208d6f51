"""Finding the reads in a C, C++, Python or Java source, without running it.

This only proposes. Whatever it gets wrong, the samples rule out.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from tree_sitter import Node

from judge.describe.reads.steps import Loop, Read, Skipped, Steps, reads
from judge.source_edits import syntax
from judge.source_edits.syntax import child
from judge.values import replace

_FAMILIES = ("c", "python", "java")
_MOST_READS, _MOST_CHARACTERS = 60, 200_000
_TAKES_LINE = ("input", "raw_input", "readline", "readLine", "nextLine")
_FILLS_LINE = {"gets": 0, "gets_s": 0, "fgets": 0, "getline": -1}  # the argument that is filled
_TAKES_WORD = re.compile(r"next(Int|Long|Double|Float|Token|BigInteger|BigDecimal|String|Char)?")
_TAKES_CHARACTERS = re.compile(r"\b(getchar\w*|f?getc\w*|fread|(in|is|stream|din)\.read) ?\(")
_COMPREHENSIONS = ("list_comprehension", "set_comprehension", "generator_expression")
_DEFINITIONS = syntax.FUNCTIONS | syntax.CLASSES | {"lambda", "lambda_expression"}


def steps_of(text: str, family: str) -> Steps:
    """Empty if its reads cannot be told."""
    if family in _FAMILIES and len(text) <= _MOST_CHARACTERS:
        with suppress(RecursionError):
            steps = _Walker(syntax.parse(text, family)).program()
            return steps if len(reads(steps)) <= _MOST_READS else ()
    return ()


class _Walker:
    def __init__(self, parsed: syntax.Parsed) -> None:
        self.parsed = parsed
        self.functions: dict[str, Node] = {}
        self.known: dict[str, Steps] = {}  # what each function reads
        for node in parsed.nodes:
            value = child(node, "right", "value")
            if node.type in syntax.FUNCTIONS:
                self.functions.setdefault(parsed.name_of(node), node)
            elif value and value.type in ("lambda", "lambda_expression"):
                self.functions[parsed.field(node, "left", "declarator")] = value

    def program(self) -> Steps:
        if self.parsed.family == "python":
            return self.steps(self.parsed.root) or self.of_function("main")
        return self.of_function("main") or self.of_function("run")

    def of_function(self, name: str) -> Steps:
        if name not in self.known:
            self.known[name] = ()  # which ends a recursion
            self.known[name] = (
                self.steps(child(it, "body")) if (it := self.functions.get(name)) else ()
            )
        return self.known[name]

    def steps(self, node: Node | None) -> Steps:
        if node is None or node.type in _DEFINITIONS:
            return ()
        if node.type in syntax.LOOPS or self.parsed.is_loop_macro(node):
            return self.loop(node)
        if node.type in _COMPREHENSIONS:
            steps = self.steps(child(node, "body"))
            for clause in (it for it in node.named_children[::-1] if it.type == "for_in_clause"):
                steps = self.repeated(child(clause, "right"), steps)
            return steps
        if node.type in ("if_statement", "switch_statement"):
            return self.branches(node)
        if node.type in syntax.CALLS:
            return self.call(node)
        if node.type in syntax.ASSIGNMENTS | syntax.DECLARATORS:
            return self.assignment(node)
        if node.type == "binary_expression" and re.match(r"(std::)?f?c?in\s*>>", self.text(node)):
            return (*self.steps(child(node, "left")), Read(self.name(child(node, "right"))))
        if node.type == "object_creation_expression" and "Tokenizer" in self.text(node):
            return ()  # its words are read one by one
        if self.parsed.family == "java" and re.fullmatch(r"\w+\.nextLine\(\);", self.text(node)):
            return ()  # it only ends a line
        return self.all(node.named_children)

    def all(self, nodes: Iterable[Node]) -> Steps:
        return tuple(step for node in nodes for step in self.steps(node))[: _MOST_READS + 1]

    def loop(self, node: Node) -> Steps:
        body = self.steps(child(node, "body", "consequence"))
        if node.type == "for_range_loop":  # `for (auto& x : a) cin >> x`
            element = Read(self.name(child(node, "declarator")))
            array = Read(self.name(child(node, "right")))
            return _looped(frozenset(), tuple(array if it == element else it for it in body))
        if node.type == "for_statement" and self.parsed.family == "python":
            return self.repeated(child(node, "right"), body)
        start, test = child(node, "initializer", "init"), child(node, "condition", "value")
        if tested := self.steps(test):  # `while (cin >> n)`
            return (*self.steps(start), Loop(frozenset(), (*tested, *body)))
        return (*self.steps(start), *_looped(self.words(start) | self.words(test), body))

    def repeated(self, over: Node | None, body: Steps) -> Steps:
        """Python's `for`, which may read its count on the spot: `range(int(input()))`."""
        if (before := self.steps(over)) == (Read(is_line=True),) and body:
            return Read("rounds"), Loop(frozenset({"rounds"}), body)
        return (*before, *_looped(self.words(over), body))

    def branches(self, node: Node) -> Steps:
        """The branch that reads the most stands for all."""
        test = child(node, "condition")
        parts = [each for each in node.named_children if each != test]
        if node.type == "switch_statement":
            parts = parts[-1].named_children if parts else []
        found = [self.steps(each) for each in parts]
        most = max(found, key=lambda steps: len(reads(steps)), default=())
        is_whole = "__name__" in self.text(test) or not most
        is_whole |= len(found) > 1 and len({len(reads(each)) for each in found}) == 1
        return (*self.steps(test), *most, *([] if is_whole else [Skipped()]))

    def call(self, node: Node) -> Steps:
        callee = child(node, "function", "name")
        name = re.split(r"\W+", re.sub(r"<.*>", "", self.text(callee)))[-1]
        given = child(node, "arguments")
        is_list = given and given.type in syntax.ARGUMENTS
        arguments = given.named_children if given and is_list else []
        if name in ("scanf", "scanf_s", "fscanf"):
            return tuple(Read(self.name(it)) for it in arguments[1 + (name == "fscanf") :])
        if name in _FILLS_LINE and arguments:
            return (Read(self.name(arguments[_FILLS_LINE[name]]), is_line=True),)
        if _TAKES_WORD.fullmatch(name) and len(arguments) == (self.parsed.family == "python"):
            return (Read(),)
        if name in _TAKES_LINE:
            return (Read(is_line=True),)
        inner = self.all(node.named_children)
        if name == "split":
            return tuple(Read(is_many=True) if it == Read(is_line=True) else it for it in inner)
        if name in ("append", "add", "push_back") and callee:
            return _named(inner, [self.name(child(callee, "object", "argument") or node)])
        if name not in self.functions:
            return inner
        own = self.of_function(name)
        definition = self.functions[name]
        signature = self.words(child(definition, "declarator", "parameters"))
        fills_arguments = all(isinstance(it, Read) and it.name in signature for it in own)
        if name != "solve" and (own or self.takes_characters(definition)) and fills_arguments:
            return tuple(Read(self.name(each)) for each in arguments) or (Read(),)  # a fast reader
        return (*inner, *own)

    def takes_characters(self, definition: Node) -> bool:
        return bool(_TAKES_CHARACTERS.search(self.parsed.field(definition, "body")))

    def assignment(self, node: Node) -> Steps:
        target = child(node, "left", "declarator", "name")
        steps = self.steps(child(node, "right", "value"))
        if target is None or not target.type.endswith(("pattern", "pattern_list")):
            return _named(steps, [self.name(target)] * len(steps))
        parts = target.named_children
        if len(steps) == 1 and isinstance(steps[0], Read):  # `n, *a = map(int, input().split())`
            return tuple(Read(self.name(it), is_many="splat" in it.type) for it in parts)
        return _named(steps, [*map(self.name, parts)])

    def text(self, node: Node | None) -> str:
        return self.parsed.text(node)

    def words(self, node: Node | None) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.text(node)))

    def name(self, target: Node | None) -> str:
        """`a` for `&a[i]`, and `x` for `p[i].x`."""
        plain = re.sub(r"\[.*\]|\.(first|second|at|add|push_back)\b.*|\+.*", "", self.text(target))
        return str(["", *re.findall(r"[A-Za-z_]\w*", plain)][-1])


def _looped(header: frozenset[str], body: Steps) -> Steps:
    return (Loop(header, body),) if any(isinstance(it, Read) for it in reads(body)) else ()


def _named(steps: Steps, names: list[str]) -> Steps:
    """Each step that has no name takes the one in its place."""

    def with_name(step: Read | Loop | Skipped, name: str) -> Read | Loop | Skipped:
        if isinstance(step, Loop):
            return replace(step, body=_named(step.body, [name] * len(step.body)))
        return replace(step, name=step.name or name) if isinstance(step, Read) else step

    return (*map(with_name, steps, names), *steps[len(names) :])
