"""Reads a Python program to decide whether its cases can share one interpreter."""

import ast
import pkgutil
import sys
import sysconfig
import warnings
from itertools import takewhile

from msgspec import Struct

from judge.programs.functions.harness import PYTHON_MODULE, python_imports
from judge.programs.sources import Source, own_modules


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These keep no state, or only state that the driver resets or watches.
_RESETTABLE_MODULES = _words("""
    __future__ __pypy__ __pypy__.builders abc array atexit bisect builtins cmath collections
    collections.abc copy dataclasses datetime decimal enum fractions functools gc graphlib heapq io
    itertools json math mmap numbers operator os os.path pprint queue random re statistics string
    struct sys textwrap threading time types typing judge_function sortedcontainers
""")
# Ways to reach what the driver neither resets nor watches.
_UNRESETTABLE_NAMES = _words("""
    __import__ __dict__ __subclasses__ __defaults__ modules setattr delattr exec
    settrace setprofile addaudithook setswitchinterval _getframe main_thread current_thread
    fork forkpty system popen posix_spawn spawnl spawnv execl execv register_at_fork
    chdir putenv unsetenv umask nice dup dup2 closerange set_blocking
    process_time process_time_ns thread_time clock_gettime
    freeze unfreeze set_threshold set_debug DefaultContext BasicContext ExtendedContext
""")
# PyPy finalizes such objects at some later collection, which would fall in another case.
_FINALIZED_NAMES = _words("""
    __del__ FileIO TextIOWrapper BufferedReader BufferedWriter IOBase RawIOBase TextIOBase
    BufferedIOBase
""")
_STREAMS = _words("stdin stdout stderr")


class PythonAnalysis(Struct, frozen=True):
    isolated: bool  # each case needs a process of its own
    stores_attributes: bool  # so it might change a library's class
    changes_streams: bool  # or wraps them, so each case needs new ones
    modules: tuple[str, ...]  # safe to import once, ahead of the cases


def analyse_python(source: Source) -> PythonAnalysis:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.text)
            nodes = list(ast.walk(tree))
        supplied = python_imports(source.function, source.text) if source.function else {}
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # its Python is not ours
        return PythonAnalysis(
            isolated=True, stores_attributes=True, changes_streams=True, modules=()
        )
    modules, imported = _imports(nodes)
    if source.function:
        modules |= {PYTHON_MODULE, *supplied.values()}
        imported |= supplied.keys()
    names = _outside_names(nodes)
    stores = [
        node
        for node in nodes
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
    ]
    own = own_modules(source)
    opening, _ = _imports([*takewhile(_is_opening, tree.body)])
    # Importing a module early must not make `package.submodule` work before the program's import.
    late = modules - opening
    sees_imports = bool(late and names & {"modules", *_submodule_names(modules, opening)})
    isolated = (
        bool(source.companions)
        or sees_imports
        or not modules <= _RESETTABLE_MODULES
        or bool(names & _UNRESETTABLE_NAMES)
        or (source.language.key != "python" and bool(names & _FINALIZED_NAMES))
        or any(_root(node) in imported and node.attr not in _STREAMS for node in stores)
        or ("_exit" in names and ("threading" in modules or any(map(_stops_unwinding, nodes))))
    )
    preloaded = filter(_can_preload, opening if sees_imports else modules)
    return PythonAnalysis(
        isolated,
        any(_root(node) != "self" and node.attr not in _STREAMS for node in stores),
        bool(names & {"reconfigure", "_CHUNK_SIZE", *_FINALIZED_NAMES}),
        tuple(sorted(m for m in preloaded if m.partition(".")[0] not in own)),
    )


def _imports(nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
    """The modules that are imported, and the names that this binds."""
    modules: set[str] = set()
    bound = {"__builtins__"}
    for node in nodes:
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.add("." * node.level + (node.module or ""))
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name.partition(".")[0])
    return modules, bound


def _is_opening(statement: ast.stmt) -> bool:
    """An import or a docstring, which can run before any of the program's own code."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Import | ast.ImportFrom)


def _submodule_names(modules: set[str], imported: set[str]) -> set[str]:
    """The attributes that a further import could add to these packages."""
    known = set(modules)
    for package in {module.partition(".")[0] for module in modules} & sys.stdlib_module_names:
        folder = f"{sysconfig.get_path('stdlib')}/{package}"
        known.update(each.name for each in pkgutil.iter_modules([folder], f"{package}."))
    return {name for module in known - imported for name in module.split(".")[1:]}


def _outside_names(nodes: list[ast.AST]) -> set[str]:
    """Names that may belong to a library, as opposed to the program's own variables."""
    names, variables, assigned = set(), set(), set()
    for node in nodes:
        if isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.alias) or (
            isinstance(node, ast.FunctionDef) and node.name == "__del__"
        ):
            names.add(node.name)
        elif isinstance(node, ast.Name):
            variables.add(node.id)
            if isinstance(node.ctx, ast.Store):
                assigned.add(node.id)
    return names | (variables - assigned)


def _root(node: ast.expr) -> str | None:
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _stops_unwinding(node: ast.AST) -> bool:
    if isinstance(node, ast.ExceptHandler):
        return node.type is None or "BaseException" in ast.unparse(node.type)
    return isinstance(node, ast.Try) and bool(node.finalbody)


def _can_preload(module: str) -> bool:
    package = module.partition(".")[0]
    if package in ("this", "antigravity", "__hello__", "__phello__"):  # these act when imported
        return False
    is_known = package in sys.stdlib_module_names or package in ("numpy", "checktestdata")
    return module in _RESETTABLE_MODULES or is_known
