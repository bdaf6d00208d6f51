"""What a Python program imports: the user's own modules, and packages that must be installed."""

import ast
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import islice
from pathlib import Path

from judge.model import MAX_SOURCE_BYTES
from judge.process.backend import open_sandbox
from judge.programs.sources import Source, own_modules, with_copies
from judge.programs.toolchain import run_tool
from judge.storage import read_text

_MOST_FILES = 300  # of one package
_FIND_MISSING = (
    "import sys, importlib.util as u; sys.path[:] = filter(None, sys.path);"
    "print(*(name for name in sys.argv[1:] if not u.find_spec(name)))"
)


def with_modules(source: Source, include: Sequence[Path]) -> Source:
    """A file that has a standard module's name is another solution, and hides nothing."""
    home = Path(os.path.realpath(source.path)).parent
    listed = (Path(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each)
    folders = [home, *include, *_added_to_path(source.text, home), *listed]
    copies, originals = dict(source.companions), {}
    pending, seen = [source.text], {"", source.path.stem, *sys.stdlib_module_names}
    while pending:
        for name in sorted(_imported(_nodes(pending.pop())) - seen):
            seen.add(name)
            for folder, path in islice(_files_of(name, folders), _MOST_FILES):
                pending.append(read_text(path, MAX_SOURCE_BYTES, "a module"))
                copies.setdefault(copy := path.relative_to(folder).as_posix(), pending[-1].encode())
                originals[copy] = path
    return with_copies(source, copies, originals)


@lru_cache(maxsize=256)
def missing_packages(source: Source) -> list[str]:
    """The packages that a program always imports and its own interpreter cannot find."""
    copies = {name: text.decode(errors="replace") for name, text in source.companions}
    texts = (source.text, *(text for name, text in copies.items() if "/" not in name))
    names = {name for text in texts for name in _imported(_nodes(text, surely_run=True))}
    if not (names := names - own_modules(source) - {"", "__pypy__", *sys.stdlib_module_names}):
        return []
    with closing(open_sandbox()) as sandbox:
        argv = (source.language.interpreter, "-c", _FIND_MISSING, *sorted(names))
        run = run_tool(sandbox, source.language, argv, sandbox.scratch, source.language.env)
    return (
        []
        if run.exit_code
        else [n for n in run.stdout.decode(errors="replace").split() if n in names]
    )


def _nodes(text: str, surely_run: bool = False) -> Iterator[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            pending: list[ast.AST] = [ast.parse(text)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the build will report it
        return
    while pending:
        yield (node := pending.pop())
        is_optional = isinstance(node, ast.Try | ast.FunctionDef) or (
            isinstance(node, ast.If) and "__main__" not in ast.dump(node.test)
        )
        pending += () if surely_run and is_optional else ast.iter_child_nodes(node)


def _imported(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module or "")
    return {name.partition(".")[0] for name in names}


def _added_to_path(text: str, home: Path) -> Iterator[Path]:
    """Where a call such as `sys.path.append("../lib")` may point. It is read, and never run."""
    calls = (
        (node for node in _nodes(text) if isinstance(node, ast.Call)) if "sys.path" in text else ()
    )
    for call in calls:
        if ast.unparse(call.func) in ("sys.path.append", "sys.path.insert"):
            constants = (node for node in ast.walk(call) if isinstance(node, ast.Constant))
            in_order = sorted(constants, key=lambda node: (node.lineno, node.col_offset))
            parts = [node.value for node in in_order if isinstance(node.value, str)]
            starts = (
                (home, *home.parents[:3]) if "__file__" in ast.dump(call) else (Path.cwd(), home)
            )
            for start in starts:
                yield Path(os.path.normpath(start.joinpath(*parts)))
                yield Path(os.path.normpath(f"{start}/{'/'.join(parts)}"))


def _files_of(name: str, folders: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """A package with compiled parts cannot be copied, and counts as not found."""
    for folder in folders:
        if os.path.isfile(folder / f"{name}.py"):
            yield folder, folder / f"{name}.py"
            return
        if os.path.isdir(folder / name) and any((folder / name).rglob("*.py")):
            if not any((folder / name).rglob("*.so")):
                yield from ((folder, path) for path in sorted((folder / name).rglob("*.py")))
            return
