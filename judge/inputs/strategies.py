"""A user's Hypothesis strategy as a generator: recognising it, drawing from it, shrinking."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import lru_cache
from typing import Any

from judge.checkers.hooks import call_hook, load_hook
from judge.errors import ProblemFailure
from judge.programs.sources import Source
from judge.storage import cache_folder

# Hypothesis starts each run with its simplest examples, so they are drawn a run at a time.
BATCH = 100


class _Stop(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


@lru_cache(maxsize=64)
def is_strategy(source: Source) -> bool:
    """Whether it imports Hypothesis, or `judge` for a format's strategy, and reads no seed."""
    if source.language.family != "python":
        return False
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):
        return False  # building it as a program reports the error
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(i, "module", None) or alias.name for i in imports for alias in i.names}
    if not {module.partition(".")[0] for module in modules} & {"hypothesis", "judge"}:
        return False
    if "strategy" in _defined(tree):  # a `__main__` block for trying it by hand does not count
        tree.body = [n for n in tree.body if not isinstance(n, ast.If | ast.FunctionDef)]
    return "argv" not in _used(tree)


def _defined(tree: ast.Module) -> set[str]:
    names = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names.update(target.id for target in targets if isinstance(target, ast.Name))
    return names


def _used(tree: ast.AST) -> set[str]:
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
    }


@lru_cache(maxsize=64)
def _load(source: Source) -> Any:
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.strategies import SearchStrategy

    set_hypothesis_home_dir(cache_folder() / "hypothesis")  # not in the user's folder
    found = vars(load_hook(source))
    names = ["strategy"]
    if "strategy" not in found:
        tree = ast.parse(source.text)
        names = [name for name, value in found.items() if isinstance(value, SearchStrategy)]
        names += [
            node.name
            for node in tree.body
            if isinstance(node, ast.FunctionDef)
            and any("composite" in _used(decorator) for decorator in node.decorator_list)
        ]
        if len(names) > 1:  # those that another is built from are only parts
            names = sorted(set(names) - _used(tree))
    strategy = found[names[0]] if len(names) == 1 else None
    if callable(strategy) and not isinstance(strategy, SearchStrategy):
        strategy = call_hook(source, strategy)
    if not isinstance(strategy, SearchStrategy):
        raise ProblemFailure(
            f"{source.path} must name its Hypothesis strategy `strategy`, "
            "or be a program that reads its seed from sys.argv"
        )
    return strategy


@contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis mixes in constants from whichever modules are loaded.

    Examples must depend on the seed alone, and it has no setting for that.
    """
    from hypothesis.internal.conjecture import providers

    hidden = vars(providers)
    harvest = hidden.get("_get_local_constants")
    if harvest is None or "Constants" not in hidden:
        yield
        return
    nothing = hidden["Constants"]()
    hidden["_get_local_constants"] = lambda: nothing
    cached = getattr(hidden.get("CONSTANTS_CACHE"), "cache", {})
    cached.clear()
    try:
        yield
    finally:
        hidden["_get_local_constants"] = harvest
        cached.clear()


def _explore(source: Source, seed: int, visit: Callable[[str], None]) -> None:
    """One seeded run. If `visit` raises, Hypothesis shrinks that example."""
    import hypothesis
    from hypothesis import HealthCheck, Phase, Verbosity

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=BATCH,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(_load(source))
    def run(text: object) -> None:
        if not isinstance(text, str):
            kind = type(text).__name__
            raise ProblemFailure(f"{source.path}: the strategy must give a str, not {kind}")
        visit(text)

    with _without_local_constants():
        run()


@lru_cache(maxsize=8)
def examples(source: Source, seed: int) -> list[str]:
    """The examples of one run: BATCH of them, unless the strategy has fewer."""
    found: list[str] = []
    call_hook(source, _explore, source, seed, found.append)
    return found


def shrink_example(source: Source, seed: int, fails: Callable[[str], bool | None]) -> None:
    """Repeat a run and let Hypothesis shrink its first failure. `fails` ends it with None."""
    errors = []

    def visit(text: str) -> None:
        try:
            failed = fails(text)
        except Exception as error:
            errors.append(error)
            failed = None
        if failed is None:
            raise _Stop
        if failed:
            raise AssertionError

    # However the run ends, the caller has seen every failing example.
    with suppress(Exception, _Stop), redirect_stdout(sys.stderr):
        _explore(source, seed, visit)
    if errors:
        raise errors[0]
