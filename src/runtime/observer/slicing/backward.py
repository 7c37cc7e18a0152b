"""Follows a bad value back through the run, one node at a time."""

import ast
import types

from .. import values
from ..membership import Fit
from ..reasons import Reason
from ..static import stdlib
from ..static.source import Function, line
from ..support import is_support
from ..trace import Fault, Place, SeenValue, Trace
from . import guards
from .calls import follow_call, follow_function_definition, follow_result
from .members import follow_attribute, follow_captured_attributes, follow_class_definition
from .names import follow_name, follow_parameter, follow_target
from .state import Demand, Role, Slice

MAX_VISITS = 5000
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
    for each in (node, *fault.blame):
        if reason := guards.why_unchecked(history.source, each):
            history.withhold(reason, each)
    for place, deep in fault.seeds:
        history.add(place.node, Demand(place.call, Role.VALUE, deep))
    for test in (*guards.controlling(trace, node, call), *fault.tests):
        history.test(test, Demand(call, Role.VALUE))
    for each in fault.related:
        if isinstance(each, ast.expr):
            history.name_types(each)
    while history.queue and len(history.visited) < MAX_VISITS:
        _visit(history, *history.queue.pop())
    if history.contradicted and not history.earlier:
        history.withhold(Reason.UNSEEN_VIOLATION, history.contradicted)
    if suppressed := list(filter(history.source.has_ignore_comment, history.nodes)):
        history.withhold(Reason.SUPPRESSED_LINE, min(suppressed, key=line))
    if history.queue:
        history.withhold(Reason.HISTORY_TOO_LONG, node)
    return history


def _visit(history: Slice, node: ast.AST, demand: Demand) -> None:
    history.nodes.add(node)
    history.current = node
    if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", None), ast.Store):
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


def _expression(history: Slice, node: ast.expr, demand: Demand) -> None:
    if seen := demand.call.seen.get(node):
        _value(history, node, seen, demand)
    if broken_callees := demand.call.broken_callees.get(node):
        follow_result(history, broken_callees, demand)
    if not isinstance(node, ast.Call):
        for callee in demand.call.called_at(node):
            follow_result(history, callee, demand)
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
    return declared is not None and all(
        each.kind == "class" and trace.membership.subclass(seen.cls, each.target) is Fit.NO
        for each in declared.members()
    )


def _value(history: Slice, node: ast.expr, seen: SeenValue, demand: Demand) -> None:
    if demand.role is not Role.CAUSE:
        history.reads[Place(node, demand.call)] = None
    if seen.identity in history.trace.changed_dynamically:
        history.misleads(demand, Reason.DYNAMIC_CHANGE)
    if isinstance(node, ast.Name | ast.Attribute):
        _imported(history, node, seen, demand)
        is_stored = demand.role is not Role.CAUSE and not demand.call.called_at(node)
        if is_stored and _is_excluded(history.trace, Place(node, demand.call), seen):
            history.contradicted = node
    cls = values.as_class(seen.kept) or seen.cls
    for definition in history.trace.classes.definitions(cls):
        history.add(definition, demand)
    if history.trace.classes.is_opaque(cls) and seen.cls is not types.EllipsisType:
        history.may_be_any(demand, Reason.DYNAMIC_CLASS)
    if demand.deep:
        _contents(history, node, seen, demand)


def _contents(history: Slice, node: ast.expr, seen: SeenValue, demand: Demand) -> None:
    """Adds what decides the types of a value's elements: writes, and methods that yield them."""
    trace = history.trace
    for write in trace.writes_to(seen, None if values.inherits(seen.cls, tuple) else ""):
        same_name = isinstance(node, ast.Name) and getattr(write.receiver, "id", "") == node.id
        known = same_name and write.place.call is demand.call
        history.write(write._replace(receiver=None) if known else write, demand)
        if write.receiver and not trace.declared(write.receiver, write.place.call):
            history.may_be_any(demand, Reason.UNANNOTATED_COLLECTION)
    for name in _ELEMENT_METHODS if trace.classes.definitions(seen.cls) else ():
        for member in trace.classes.inherited_members(seen.cls, name):
            history.nodes.add(member)
            history.declared(getattr(member, "returns", None), demand)
    if guards.tests_class_of(trace, node, demand.call) and not _is_spelled_out(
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
