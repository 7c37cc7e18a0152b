"""Follows a bad value back through the run, one node at a time."""

import ast
import types

from .. import values
from ..membership import Fit
from ..reasons import Reason
from ..static import stdlib
from ..static.annotations import TypeForm
from ..static.source import Function, line
from ..support import is_support
from ..trace import Fault, Place, SeenValue, Trace
from . import guards
from .calls import follow_call, follow_function_definition, follow_result
from .members import (
    follow_attribute,
    follow_captured_attributes,
    follow_class_definition,
    reads_undeclared_attribute,
)
from .names import follow_name, follow_parameter, follow_target
from .state import Demand, Role, Slice

MAX_KEPT_LINES = 400
"""The longest slice that later ones may build on."""
_ELEMENT_METHODS = ("__iter__", "__next__", "__enter__", "__aenter__", "__anext__", "__getitem__")


def backward_slice(trace: Trace, fault: Fault) -> Slice:
    """All that led to a fault, with any reason why a checker could not have known of it."""
    history = Slice(trace, fault)
    node, call = fault.place
    history.nodes.update([node, *fault.blame, *fault.related])
    history.nodes.update(place.node for place in call.stack())
    if isinstance(call.scope.node, Function):
        history.nodes.add(call.scope.node)
    history.withheld = trace.untrusted or call.unreachable
    history.has_firm_reason = history.withheld is not None
    for each in (node, *fault.blame):
        if reason := guards.why_unchecked(history.source, each):
            history.withhold(reason, each)
    for place, deep in fault.seeds:
        history.add(place.node, Demand(place.call, Role.VALUE, deep))
    if not isinstance(call.scope.node, Function) or history.afford(len(call.scope.guards)):
        for test in (*guards.controlling(trace, node, call), *fault.tests):
            history.test(test, Demand(call, Role.VALUE))
    for each in fault.related:
        if isinstance(each, ast.expr):
            history.name_types(each)
    while history.queue and not history.is_too_long:
        _visit(history, *history.queue.pop())
    if fault.key == "assignment":
        by_line = {line(each): each for each in history.nodes}
        is_kept = not history.is_too_long and len(by_line) <= MAX_KEPT_LINES
        trace.histories[fault.place] = tuple(by_line.values()) if is_kept else None
    if history.contradicted and not history.earlier:
        history.withhold(Reason.UNSEEN_VIOLATION, history.contradicted)
    commented = history.nodes if history.source.hints.directive_lines else ()
    if suppressed := list(filter(history.source.has_ignore_comment, commented)):
        history.withhold(Reason.SUPPRESSED_LINE, min(suppressed, key=line))
    if history.is_too_long:
        history.withhold(Reason.HISTORY_TOO_LONG, node)
    return history


def _visit(history: Slice, node: ast.AST, demand: Demand) -> None:
    history.nodes.add(node)
    history.current = node
    if demand.role is Role.CAUSE and (node, demand.call) in history.trace.histories:
        _inherit(history, history.trace.histories[Place(node, demand.call)])
    elif isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", None), ast.Store):
        follow_target(history, node, demand)
    elif isinstance(node, ast.expr):
        _expression(history, node, demand)
    elif isinstance(node, ast.arg):
        follow_parameter(history, node, demand)
    elif isinstance(node, Function):
        follow_function_definition(history, node, demand)
    elif isinstance(node, ast.ClassDef):
        follow_class_definition(history, node, demand)
    elif isinstance(node, ast.pattern):
        match = history.source.parent[history.source.statement(node)]
        assert isinstance(match, ast.Match)
        whole = isinstance(history.source.parent[node], ast.match_case)
        history.test(match.subject, demand)
        history.add(match.subject, demand if whole else demand.deeply())
        if not whole and (subject := demand.call.seen.get(match.subject)):
            if not _is_spelled_out(history, match.subject, subject, demand):
                history.may_be_any(demand, Reason.NARROWED_TO_BARE_GENERIC)
            follow_captured_attributes(history, subject, demand)
        if reads_undeclared_attribute(history.trace, node):
            history.may_be_any(demand, Reason.UNDECLARED_ATTRIBUTE)


def _inherit(history: Slice, earlier: tuple[ast.AST, ...] | None) -> None:
    """Reuses the slice of an earlier fault, so that a chain of faults is walked only once."""
    history.nodes.update(earlier or ())
    history.is_too_long |= earlier is None


def _expression(history: Slice, node: ast.expr, demand: Demand) -> None:
    if seen := demand.call.seen.get(node):
        _value(history, node, seen, demand)
    if broken_callees := demand.call.broken_callees.get(node):
        follow_result(history, broken_callees, demand)
    if not isinstance(node, ast.Call):
        for callee in demand.call.called_at(node):
            follow_result(history, callee, demand)
            # If `a.__eq__` is declared not to take `b`, checkers use `b.__eq__`. CPython does not.
            history.check_arguments(callee, demand)
    match node:
        case ast.Name():
            follow_name(history, node, demand)
        case ast.Attribute():
            follow_attribute(history, node, demand)
        case ast.Call():
            follow_call(history, node, demand)
        case ast.Lambda():
            history.may_be_any(demand, Reason.LAMBDA)
        case ast.BinOp(op=ast.Pow()):
            history.may_be_any(demand, Reason.POWER)
        case ast.Yield() | ast.YieldFrom():
            history.may_be_any(demand, Reason.SENT_VALUE)
        case ast.Subscript() | ast.Await() | ast.Starred():
            history.add(node.value, demand.deeply())
            history.add(getattr(node, "slice", None), demand)
        case ast.IfExp():
            history.test(node.test, demand)
            history.add(node.body, demand)
            history.add(node.orelse, demand)
        case _:
            display = isinstance(node, ast.List | ast.Set | ast.Dict | ast.Tuple)
            parts = [p for p in ast.iter_child_nodes(node) if isinstance(p, ast.expr)]
            if isinstance(node, ast.JoinedStr) or (display and not demand.deep):
                demand = demand.at_most(Role.CAUSE if demand.role is Role.VALUE else demand.role)
            for part in parts:
                history.add(part, demand)


def _imported(history: Slice, node: ast.expr, seen: SeenValue, demand: Demand) -> None:
    name = history.source.imported_name(node)
    if is_support(name):
        history.misleads(demand, Reason.SUPPORTING_MODULE)
    if not name or seen.cls is types.ModuleType or name in stdlib.FIXED_RESULT:
        return
    if not callable(seen.kept):
        history.may_be_any(demand, Reason.LIBRARY_VARIABLE)
    elif demand.deep and name not in stdlib.RESULT_FROM_ARGUMENTS:
        history.may_be_any(demand, Reason.LIBRARY_RESULT)


def _is_excluded(trace: Trace, place: Place, seen: SeenValue) -> bool:
    declared = trace.declared(*place)
    return declared is not None and trace.membership.excludes_class(declared, seen.cls)


def _value(history: Slice, node: ast.expr, seen: SeenValue, demand: Demand) -> None:
    if demand.role is not Role.CAUSE:
        history.reads[Place(node, demand.call)] = None
    if seen.identity in history.trace.changed_dynamically:
        history.misleads(demand, Reason.DYNAMIC_CHANGE)
    if isinstance(node, ast.Name | ast.Attribute):
        if history.source.is_setting(node):
            history.misleads(demand, Reason.STATIC_CONDITION)
        if isinstance(node, ast.Name) and _is_special_name(node.id):
            history.misleads(demand, Reason.IMPLICIT_NAME)
        _imported(history, node, seen, demand)
        is_stored = demand.role is not Role.CAUSE and not demand.call.called_at(node)
        if is_stored and _is_excluded(history.trace, Place(node, demand.call), seen):
            history.contradicted = node
    cls = values.as_class(seen.kept) or seen.cls
    for definition in history.trace.classes.definitions(cls):
        history.add(definition, demand)
    if history.trace.classes.is_opaque(cls) and seen.cls is not types.EllipsisType:
        history.may_be_any(demand, Reason.DYNAMIC_CLASS)
    if _is_narrowed_to_bare_type(history, Place(node, demand.call), seen):
        # That means `type[Any]`. Checkers do not print it so, and so cannot be asked.
        history.may_be_any(demand, Reason.EXPLICIT_ANY)
    if demand.deep:
        _contents(history, node, seen, demand)


def _is_narrowed_to_bare_type(history: Slice, place: Place, seen: SeenValue) -> bool:
    """Whether a class broke a `type[...]` annotation, and only a guard says that it is a class."""
    trace = history.trace
    if not values.inherits(seen.cls, type) or not guards.class_tests(trace, place):
        return False
    broken = (trace.forms.of(each) for each in history.fault.related if isinstance(each, ast.expr))
    if not any(form.contains("type") for form in broken):
        return False
    declared = trace.declared(*place)
    return declared is not None and not declared.contains("type", "callable", "variable")


def _is_special_name(name: str) -> bool:
    """`__name__` is left out: every checker knows it, and most scripts test it."""
    return name.startswith("__") and name.endswith("__") and name != "__name__"


def _contents(history: Slice, node: ast.expr, seen: SeenValue, demand: Demand) -> None:
    """Adds what decides the types of a value's elements: writes, and methods that yield them."""
    trace = history.trace
    writes = trace.writes_to(seen, None if values.inherits(seen.cls, tuple) else "")
    for write in writes if history.afford(2 * len(writes)) else ():
        same_name = isinstance(node, ast.Name) and getattr(write.receiver, "id", "") == node.id
        known = same_name and write.place.call is demand.call
        history.write(write._replace(receiver=None) if known else write, demand)
        if write.receiver and not trace.declared(write.receiver, write.place.call):
            history.may_be_any(demand, Reason.UNANNOTATED_COLLECTION)
    for name in _ELEMENT_METHODS if trace.classes.definitions(seen.cls) else ():
        for member in trace.classes.inherited_members(seen.cls, name):
            history.nodes.add(member)
            history.declared(getattr(member, "returns", None), demand)
    if guards.class_tests(trace, Place(node, demand.call)) and not _is_spelled_out(
        history, node, seen, demand
    ):
        history.may_be_any(demand, Reason.NARROWED_TO_BARE_GENERIC)


def _is_spelled_out(history: Slice, node: ast.expr, seen: SeenValue, demand: Demand) -> bool:
    """Whether a value's class has no type arguments, or the declared type gives them."""
    trace = history.trace
    if values.scalar(seen.kept) is not values.MISSING or isinstance(node, ast.Tuple):
        return True
    definitions = trace.classes.definitions(seen.cls)
    if definitions and not trace.forms.type_parameters(definitions[0]):
        return True
    form = trace.declared(node, demand.call)
    if form and _is_narrowed_to_generic_subclass(history, Place(node, demand.call), seen, form):
        return False
    return any(
        (member.kind == "tuple" and values.inherits(seen.cls, tuple))
        or (member.kind in ("callable", "type") and callable(seen.kept))
        or (
            member.kind == "class"
            and (member.args or isinstance(member.target, ast.ClassDef))
            and trace.membership.subclass(seen.cls, member.target)
        )
        for member in (form.members() if form else [])
    )


def _is_narrowed_to_generic_subclass(
    history: Slice, place: Place, seen: SeenValue, declared: TypeForm
) -> bool:
    """Whether a guard tested for a generic class that the declared type does not name.

    Or for one of which it also names a base, as `dict[str, int] | Mapping[str, object]` does.
    The spec does not say that the type arguments carry over, so this may give `tuple[Any, ...]`:

        def show(items: Sequence[object]) -> None:
            if isinstance(items, tuple): ...
    """
    trace = history.trace
    named = [tuple if each.kind == "tuple" else each.target for each in declared.members()]
    for tested in guards.classes_tested(trace, place):
        if not tested.args or trace.membership.subclass(seen.cls, tested.target) is not Fit.YES:
            continue
        others = [each for each in named if not _is_same_or_subclass(trace, each, tested.target)]
        if len(others) == len(named):
            return True
        if any(trace.membership.subclass(seen.cls, each) is Fit.YES for each in others):
            return True
    return False


def _is_same_or_subclass(trace: Trace, target: object, base: object) -> bool:
    if isinstance(target, ast.ClassDef):
        if trace.classes.is_typed_dict(target):
            return values.as_class(base) is not None
        written = (each for cls in trace.classes.ancestry(target) for each in cls.bases)
        return target is base or any(trace.forms.of(each).target is base for each in written)
    cls = values.as_class(target)
    return cls is not None and trace.membership.subclass(cls, base) is Fit.YES
