"""Rewriting a Python program so that each block, and each built-in that scans a list, counts."""

import ast
import warnings
from pathlib import Path
from typing import Any

# How many items each gets through in the time of one block.
_COMPARING, _COPYING, _MOVING = 3, 16, 128
_FUNCTIONS = {
    **dict.fromkeys(("sum", "min", "max", "set", "Counter", "join", "heapify"), _COMPARING),
    **dict.fromkeys(("list", "tuple", "deque", "copy"), _COPYING),
    **dict.fromkeys(("sorted", "deepcopy"), 1),
}
_METHODS = {
    **dict.fromkeys(("index", "count", "remove", "sort"), _COMPARING),
    **dict.fromkeys(("copy", "reverse", "replace"), _COPYING),
    "insert": _MOVING,
}
_BLOCKS = (ast.For, ast.While, ast.If, ast.FunctionDef)


def metered_text(text: str, most_steps: int, by_line: bool = False) -> str | None:
    """The instrumented source. None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            counting = _CountingLines() if by_line else _Counting()
            tree = counting.visit(ast.parse(text))
        futures = [each for each in tree.body if getattr(each, "module", "") == "__future__"]
        meter = Path(__file__).with_name("python_meter.py").read_text(encoding="utf-8")
        meter += f"_judge_step, _judge_scan = _judge_meter({counting.places}, {most_steps})\n"
        tree.body = [*futures, *ast.parse(meter).body, *(s for s in tree.body if s not in futures)]
        return ast.unparse(ast.fix_missing_locations(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Counting(ast.NodeTransformer):
    def __init__(self) -> None:
        self.places = 0

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if isinstance(node, _BLOCKS):
            node.body.insert(0, ast.Expr(self._counted("_judge_step")))
        match node:
            case ast.If(orelse=[_, *_]):
                node.orelse.insert(0, ast.Expr(self._counted("_judge_step")))
            case ast.comprehension():
                node.ifs.insert(0, self._counted("_judge_step"))
            case ast.BoolOp():  # so that meeting one more of its conditions is a new branch
                node.values[1:] = map(self._after_a_step, node.values[1:])
            case ast.IfExp() | ast.Lambda():
                node.body = self._after_a_step(node.body)
            case ast.Compare(comparators=[ast.Call(func=ast.Name("range"))]):
                pass  # a range tells at once whether it holds a number
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                node.comparators[0] = self._scanned(node.comparators[0], _COMPARING)
            case ast.Subscript(ctx=ast.Del()):
                node.value = self._scanned(node.value, _MOVING)
            case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
                return self._scanned(node, _COPYING)
            case ast.BinOp(left=ast.List()) | ast.BinOp(right=ast.List()):
                return self._scanned(node, _COPYING)
            case ast.Call():
                self._count_call(node)
        return node

    def _count_call(self, call: ast.Call) -> None:
        function = call.func
        name = getattr(function, "id", "") or getattr(function, "attr", "")
        speed = _MOVING if name == "pop" and call.args else _METHODS.get(name)
        if name in _FUNCTIONS and len(call.args) == 1 and not isinstance(call.args[0], ast.Starred):
            call.args[0] = self._scanned(call.args[0], _FUNCTIONS[name])
        elif speed and isinstance(function, ast.Attribute):
            function.value = self._scanned(function.value, speed)

    def _counted(self, function: str, *more: ast.expr) -> ast.Call:
        self.places += 1
        return ast.Call(ast.Name(function), [ast.Constant(self.places - 1), *more], [])

    def _after_a_step(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.And(), [self._counted("_judge_step"), value])

    def _scanned(self, value: ast.expr, items_per_step: int) -> ast.Call:
        return self._counted("_judge_scan", ast.Constant(items_per_step), value)


class _CountingLines(_Counting):
    """Every statement counts too, and the places are the numbers of the statements' lines."""

    _line = 0

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        outer, self._line = self._line, node.lineno
        counted = [ast.Expr(self._counted("_judge_step")), super().visit(node)]
        self._line = outer
        return counted

    def _counted(self, function: str, *more: ast.expr) -> ast.Call:
        self.places = max(self.places, self._line + 1)
        return ast.Call(ast.Name(function), [ast.Constant(self._line), *more], [])
