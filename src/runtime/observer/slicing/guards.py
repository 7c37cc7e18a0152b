"""The conditions and patterns that a run passed on its way to a node."""

import ast
import contextlib
from collections.abc import Iterator

from .. import values
from ..reasons import Reason
from ..static.annotations import TypeForm
from ..static.source import Function, Source, is_annotated, span
from ..trace import Activation, Place, SeenValue, Trace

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
    if not isinstance(call.scope.node, Function):
        return
    enclosing = set(source.ancestors(node))
    for guard in passed(trace, node, call, call.scope.guards):
        statement = source.parent[guard]
        if not isinstance(statement, ast.stmt) or source.parent[statement] not in enclosing:
            continue
        if isinstance(statement, ast.Assert) or any(
            isinstance(part, _EXITS) for part in ast.walk(statement)
        ):
            yield guard


def passed(trace: Trace, node: ast.AST, call: Activation, tests: list[ast.expr]) -> list[ast.expr]:
    """Those of the tests that the call ran and that stand before a node."""
    start = span(node)[:2] if hasattr(node, "lineno") else (0, 0)
    return [
        guard
        for guard in tests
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
    """The tests before a use of a name that mention that name."""
    return passed(trace, name, call, call.scope.guards_by_name.get(name.id, []))


def class_tests(trace: Trace, place: Place) -> list[ast.AST]:
    """The earlier calls, such as `isinstance`, and `match` statements on the same expression."""
    (node, call), source = place, trace.source
    root = node
    while isinstance(root, ast.Attribute | ast.Subscript | ast.Call):
        root = root.func if isinstance(root, ast.Call) else root.value
    if not isinstance(root, ast.Name) or isinstance(node, ast.Call):
        return []
    return [
        source.parent[part]
        for guard in passed(trace, node, call, call.scope.guards_by_name.get(root.id, []))
        for part in ast.walk(guard)
        if type(part) is type(node)
        and isinstance(source.parent[part], ast.Call | ast.Match)
        and source.text_of(part) == source.text_of(node)
    ]


def classes_tested(trace: Trace, place: Place) -> list[TypeForm]:
    """The classes that `isinstance` or a class pattern has tested an expression for."""
    tests = class_tests(trace, place)
    parent = trace.source.parent[place.node]
    names: list[ast.expr] = []
    for test in [*tests, parent] if isinstance(parent, ast.Match) else tests:
        if isinstance(test, ast.Match):
            patterns = (case.pattern for case in cases_tried(trace, test.subject, place.call))
            parts = (part for pattern in patterns for part in _alternatives(pattern))
            names += [part.cls for part in parts if isinstance(part, ast.MatchClass)]
        elif isinstance(test, ast.Call) and len(test.args) == 2:
            given = test.args[1]
            names += given.elts if isinstance(given, ast.Tuple) else [given]
    forms = (member for name in names for member in trace.forms.of(name).members())
    return [form for form in forms if form.kind == "class"]


def _alternatives(pattern: ast.pattern) -> list[ast.pattern]:
    """The patterns that test the subject itself, looking through `|` and `as`."""
    if isinstance(pattern, ast.MatchOr):
        return [inner for each in pattern.patterns for inner in _alternatives(each)]
    if isinstance(pattern, ast.MatchAs) and pattern.pattern:
        return _alternatives(pattern.pattern)
    return [pattern]


def cases_tried(trace: Trace, guard: ast.expr, call: Activation) -> list[ast.match_case]:
    """The cases that ran, if the guard is the subject of a `match`."""
    statement = trace.source.parent[guard]
    if not isinstance(statement, ast.Match):
        return []
    return [case for case in statement.cases if trace.has_run(case, call)]


def may_read_unset_attribute(trace: Trace, case: ast.match_case, subject: SeenValue | None) -> bool:
    """Whether a class pattern may have failed only because a declared attribute was not set.

    Checkers take a declared attribute to be there, so for them this `case` always matches a `Box`:

        class Box:
            size: int
        match Box():
            case Box(size=size): ...
    """
    classes = trace.classes
    for pattern in ast.walk(case.pattern):
        if not isinstance(pattern, ast.MatchClass):
            continue
        named = trace.forms.definition(pattern.cls, trace.source.scope[pattern.cls])
        if not isinstance(named, ast.ClassDef):
            continue
        is_whole = pattern is case.pattern and subject is not None
        if is_whole and subject and named not in classes.definitions(subject.cls):
            continue
        for owner in classes.ancestry(named):
            positional = _match_args(trace, owner) if pattern.patterns else []
            for name in (*pattern.kwd_attrs, *positional):
                is_written = is_whole and subject and trace.writes_to(subject, name)
                if not is_written and _may_be_unset(trace, owner, name):
                    return True
    return False


def _match_args(trace: Trace, owner: ast.ClassDef) -> list[str]:
    """The attributes that a class pattern's positional parts may stand for."""
    written = (trace.source.parent[each] for each in trace.classes.members(owner, "__match_args__"))
    parts = [part for statement in written for part in ast.walk(statement)]
    listed = [e.value for e in parts if isinstance(e, ast.Constant) and isinstance(e.value, str)]
    return listed or list(trace.source.body_scope[owner].bindings)


def _may_be_unset(trace: Trace, owner: ast.ClassDef, name: str) -> bool:
    """Whether a class declares an attribute that neither its body nor a generated method sets."""
    members = trace.classes.members(owner, name)
    if owner.decorator_list or trace.classes.is_named_tuple(owner):
        fields = (trace.source.parent[each] for each in members if isinstance(each, ast.Name))
        if any(trace.source.annotation(each) for each in members if isinstance(each, ast.Name)):
            written = " ".join(map(ast.unparse, fields))
            return "init=False" in written and "default" not in written
    return bool(members) and all(
        isinstance(each, ast.Attribute) or trace.classes.is_only_declared(each) for each in members
    )


def may_be_swallowed(trace: Trace, place: Place) -> bool:
    """Whether a context manager could swallow an exception here without saying so in its type."""
    for outer in trace.source.ancestors(place.node):
        if isinstance(outer, Function):
            break
        for item in outer.items if isinstance(outer, ast.With | ast.AsyncWith) else []:
            manager = place.call.seen.get(item.context_expr)
            declared = trace.declared(item.context_expr, place.call)
            if manager and not _declares_swallowing(trace, manager.cls, declared):
                return True
    return False


def is_in_entered_with_header(trace: Trace, place: Place) -> bool:
    """Whether a place is in a `with` header, after its first context manager was entered."""
    statement = trace.source.statement(place.node)
    if not isinstance(statement, ast.With | ast.AsyncWith) or place.node is statement:
        return False
    return span(place.node)[:2] >= span(statement.items[0].context_expr)[2:]


def _declares_swallowing(trace: Trace, cls: type, declared: TypeForm | None) -> bool:
    if cls is contextlib.suppress or values.module_name(cls) == "_io":
        return True
    exits = [m for n in ("__exit__", "__aexit__") for m in trace.classes.inherited_members(cls, n)]
    # For `guard: Guard[bool]`, an `__exit__` that returns the type parameter returns `bool`.
    given: dict[object, object] = {}
    if declared and isinstance(declared.target, ast.ClassDef):
        parameters = trace.forms.type_parameters(declared.target)
        if len(parameters) == len(declared.args) and all(e in declared.target.body for e in exits):
            given = dict(zip(parameters, [each.target for each in declared.args], strict=True))
    written = [trace.forms.of(getattr(each, "returns", None)) for each in exits]
    results = [given.get(e.target) if e.kind == "variable" else e.target for e in written]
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
