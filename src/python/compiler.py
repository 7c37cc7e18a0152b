"""Compiles programs and finds their missing imports, running none of their code."""

import ast
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.machinery import FrozenImporter, PathFinder
from typing import Any

PLAIN_IMPORT = re.compile(r"\s*(?:from (\w+)[\w.]* import [^;]*|import (\w+)[\w.]*(?: as \w+)?)")
IMPORT_HANDLERS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}

type Decided = dict[int, bool]
"""The value of each static condition under this Python, by the line on which it starts."""


def compile_all(request: list[dict[str, Any]], emit: Callable[[dict[str, object]], None]) -> None:
    """Emit one reply for each source."""
    warnings.simplefilter("ignore")
    for program in request:
        error, missing = None, []
        try:
            text = program["source"].removeprefix("\ufeff")
            compile(text, "<program>", "exec", dont_inherit=True)
            missing = missing_imports(text, dict(program["conditions"]))
        except SyntaxError as fault:
            error = f"line {fault.lineno}: {fault.msg}" if fault.lineno else fault.msg
        except (RecursionError, MemoryError):
            error = "it is too large or too deeply nested for CPython's compiler"
        except (ValueError, OverflowError, SystemError) as fault:
            error = f"CPython's compiler raised {type(fault).__name__}: {fault}"
        emit({"error": error, "missing_imports": missing})


def missing_imports(source: str, decided: Decided) -> list[str]:
    """List the modules that the program needs and cannot have, in order of appearance."""
    # Building the tree costs as much as compiling, and nearly no program needs it.
    plain = (PLAIN_IMPORT.fullmatch(line) for line in source.splitlines() if "import" in line)
    if all(match and is_installed(match[1] or match[2]) for match in plain):
        return []
    needed = dict.fromkeys(imports(ast.parse(source).body, decided))
    return [name for name in needed if not is_installed(name)]


@cache
def is_installed(name: str) -> bool:
    """Look for a top-level module without importing it."""
    if name.startswith("."):
        return False
    return (
        name == "__main__"
        or name in sys.builtin_module_names
        or FrozenImporter.find_spec(name) is not None
        or PathFinder.find_spec(name) is not None
    )


def imports(nodes: Iterable[ast.AST], decided: Decided) -> Iterator[str]:
    """Yield the imports that can run and whose failure the program does not handle."""
    # A stack, because a long `elif` chain is nested deeper than Python recurses.
    pending = list(nodes)[::-1]
    while pending:
        match node := pending.pop():
            case ast.Import(names):
                yield from (alias.name.partition(".")[0] for alias in names)
            case ast.ImportFrom(module, names, level):
                yield "." * level + (module or names[0].name).partition(".")[0]
            case _:
                pending.extend(reversed(live_children(node, decided)))


def live_children(node: ast.AST, decided: Decided) -> list[ast.AST]:
    """Give the parts of a statement in which a failed import would matter."""
    match node:
        case ast.If(test, body, orelse) if test.lineno in decided:
            return [*(body if decided[test.lineno] else orelse)]
        case ast.Try() | ast.TryStar() if any(catches(h.type) for h in node.handlers):
            # The fallback runs only if the first choice is missing.
            if all(map(is_installed, imports(node.body, decided))):
                return [*node.orelse, *node.finalbody]
            return [*node.handlers, *node.finalbody]
        case ast.With(items) if any(suppresses(item.context_expr) for item in items):
            return []
        case ast.stmt() | ast.ExceptHandler() | ast.match_case():
            return list(ast.iter_child_nodes(node))
    return []


def catches(caught: ast.expr | None) -> bool:
    """Tell whether an `except` clause takes a failed import."""
    if isinstance(caught, ast.Tuple):
        return any(map(catches, caught.elts))
    return caught is None or last_name(caught) in IMPORT_HANDLERS


def suppresses(manager: ast.expr) -> bool:
    """Tell whether a context manager is `suppress(ImportError)`."""
    return (
        isinstance(manager, ast.Call)
        and last_name(manager.func) == "suppress"
        and any(map(catches, manager.args))
    )


def last_name(node: ast.expr) -> str:
    """Give `b` for both `b` and `a.b`."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""
