"""The conditions and patterns that a run passed on its way to a node."""

import ast
import contextlib
from collections.abc import Iterator

from .. import values
from ..reasons import Reason
from ..static.source import Function, Source, is_annotated, span
from ..trace import Activation, Place, Trace

_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def controlling(trace: Trace, node: ast.AST, call: Activation) -> Iterator[ast.expr]:
    """The tests that enclose a node, and the earlier ones that could have left its block."""
    source, inner = trace.source, node
    for outer in source.ancestors(node):
        match outer:
            case ast.If() | ast.While() | ast.IfExp() if inner is not outer.test:
                yield outer.test
            case ast.Match() if inner is not outer.subject:
                yield outer.subject
            case ast.BoolOp() if isinstance(inner, ast.expr):
                yield from outer.values[: outer.values.index(inner)]
        if isinstance(outer, Function | ast.ClassDef):
            break
        inner = outer
    enclosing = set(source.ancestors(node))
    for guard in passed(trace, node, call):
        statement = source.parent[guard]
        if not isinstance(statement, ast.stmt) or source.parent[statement] not in enclosing:
            continue
        if isinstance(call.scope.node, Function) and (
            isinstance(statement, ast.Assert)
            or any(isinstance(part, _EXITS) for part in ast.walk(statement))
        ):
            yield guard


def passed(trace: Trace, node: ast.AST, call: Activation) -> list[ast.expr]:
    """Every test that the call ran and that stands before a node."""
    start = span(node)[:2] if hasattr(node, "lineno") else (0, 0)
    return [
        guard
        for guard in call.scope.guards
        if (span(guard)[2:] <= start or _runs_first(trace.source, guard, node))
        and trace.has_run(guard, call)
    ]


def _runs_first(source: Source, guard: ast.expr, node: ast.AST) -> bool:
    """Whether a guard is written after the expression that it protects."""
    holder = source.parent[guard]
    if isinstance(holder, ast.comprehension):
        return source.parent[holder] in source.ancestors(node)
    return isinstance(holder, ast.IfExp) and holder in source.ancestors(node)


def on_name(trace: Trace, name: ast.Name, call: Activation) -> list[ast.expr]:
    return [
        guard
        for guard in passed(trace, name, call)
        if any(isinstance(part, ast.Name) and part.id == name.id for part in ast.walk(guard))
    ]


def tests_class_of(trace: Trace, node: ast.expr, call: Activation) -> bool:
    """Whether an earlier call or `match` could have narrowed the same expression."""
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return False
    tested = (
        part
        for guard in passed(trace, node, call)
        for part in ast.walk(guard)
        if type(part) is type(node) and isinstance(trace.source.parent[part], ast.Call | ast.Match)
    )
    return any(ast.unparse(part) == ast.unparse(node) for part in tested)


def cases_tried(trace: Trace, guard: ast.expr, call: Activation) -> list[ast.match_case]:
    """The cases that ran, if the guard is the subject of a `match`."""
    statement = trace.source.parent[guard]
    if not isinstance(statement, ast.Match):
        return []
    return [case for case in statement.cases if trace.has_run(case, call)]


def may_be_swallowed(trace: Trace, place: Place) -> bool:
    """Whether a context manager could swallow an exception here without saying so in its type."""
    for outer in trace.source.ancestors(place.node):
        if isinstance(outer, Function):
            break
        for item in outer.items if isinstance(outer, ast.With | ast.AsyncWith) else []:
            manager = place.call.seen.get(item.context_expr)
            if manager and not _declares_swallowing(trace, manager.cls):
                return True
    return False


def _declares_swallowing(trace: Trace, cls: type) -> bool:
    if cls is contextlib.suppress or values.module_name(cls) == "_io":
        return True
    exits = [m for n in ("__exit__", "__aexit__") for m in trace.classes.inherited_members(cls, n)]
    results = [trace.forms.of(getattr(each, "returns", None)).target for each in exits]
    if not values.has_member(cls, "__exit__") and not values.has_member(cls, "__aexit__"):
        return True
    return bool(results) and all(result is bool for result in results)


def why_unchecked(source: Source, node: ast.AST) -> Reason | None:
    """Why a checker may skip the code that holds a node, if it may."""
    for outer in source.ancestors(node):
        if isinstance(outer, ast.Lambda):
            return Reason.UNCHECKED_CODE
        if isinstance(outer, Function) and not is_annotated(outer):
            return Reason.UNCHECKED_CODE
        if isinstance(outer, Function | ast.ClassDef) and (
            "typing.no_type_check" in source.decorators(outer)
        ):
            return Reason.UNCHECKED_CODE
    return Reason.STATIC_CONDITION if source.is_under_static_condition(node) else None
