"""Where a variable's value came from: assignments, loops and arguments."""

import ast

from ..membership import Fit
from ..reasons import Reason
from ..static.source import Function, arguments
from . import guards
from .calls import follow_result
from .members import follow_attribute
from .state import Demand, Role, Slice

_BARE_QUALIFIERS = ("typing.Final", "typing.ClassVar")


def follow_name(history: Slice, node: ast.Name, demand: Demand) -> None:
    bindings = history.source.bindings(node.id, history.source.scope[node])
    tested = demand.call.scope.guards_by_name.get(node.id, [])
    if not history.afford(len(bindings) + len(tested)):
        return
    declarations = history.source.declarations(node.id, history.source.scope[node])
    if any(map(history.source.is_under_static_condition, declarations)):
        history.misleads(demand, Reason.STATIC_CONDITION)
    declared = any(map(history.source.annotation, declarations))
    if not declared and len({history.source.scope[each].owner for each in bindings}) > 1:
        history.may_be_any(demand, Reason.UNANNOTATED_SHARED_VARIABLE)
    for position, binding in enumerate(bindings):
        call = history.trace.activation_of(binding, demand.call)
        declares = position == 0 or history.source.annotation(binding)
        if declares or isinstance(binding, Function) or history.trace.has_run(binding, call):
            history.add(binding, demand.within(call))
            # The run holds no import, `def` or `class` against the variable's annotation.
            is_unchecked = declared and isinstance(binding, ast.alias | ast.ClassDef | Function)
            if is_unchecked and demand.role is not Role.CAUSE:
                history.contradicted = node
    tests = guards.on_name(history.trace, node, demand.call)
    for test in tests:
        history.test(test, demand)
    for outer in dict.fromkeys(history.trace.activation_of(e, demand.call) for e in bindings):
        if outer is not demand.call and isinstance(outer.scope.node, Function):
            for test in guards.on_name(history.trace, node, outer):
                history.test(test, demand.within(outer))


def follow_target(history: Slice, node: ast.expr, demand: Demand) -> None:
    fit = history.check_at(node, demand)
    annotation = history.source.annotation(node)
    if annotation and history.source.imported_name(annotation) in _BARE_QUALIFIERS:
        annotation = None
    if annotation:
        demand = history.behind(history.declared(annotation, demand), fit, demand)
        if demand.role is Role.VALUE and (demand.aliased or fit is Fit.UNKNOWN):
            history.unverified += [node] if node in demand.call.checks else []
    statement = history.source.parent[node]
    while isinstance(statement, ast.Tuple | ast.List | ast.Starred):
        statement, demand = history.source.parent[statement], demand.deeply()
    match statement:
        case ast.For() | ast.AsyncFor() | ast.comprehension():
            _implicit(history, statement.iter, demand)
        case ast.withitem():
            _implicit(history, statement.context_expr, demand)
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.NamedExpr():
            is_open = demand.deep and not annotation and _is_empty(history, statement.value)
            if is_open and not history.trace.annotations_of(node, demand.call):
                history.may_be_any(demand, Reason.UNANNOTATED_COLLECTION)
            history.add(statement.value, demand)
            if isinstance(statement, ast.AugAssign):
                _earlier_value(history, node, demand)
            for callee in demand.call.called_at(statement):
                follow_result(history, callee, demand)


def _earlier_value(history: Slice, target: ast.expr, demand: Demand) -> None:
    """What the target of `+=` held before."""
    if isinstance(target, ast.Name):
        follow_name(history, target, demand)
    elif isinstance(target, ast.Attribute):
        follow_attribute(history, target, demand)
    elif isinstance(target, ast.Subscript):
        history.add(target.value, demand.deeply())
    if isinstance(getattr(history.source.parent[target], "op", None), ast.Pow):
        history.may_be_any(demand, Reason.POWER)


def _implicit(history: Slice, holder: ast.expr, demand: Demand) -> None:
    """A value that `for` or `with` took out of an object."""
    history.add(holder, demand.deeply())
    for callee in demand.call.called_at(history.source.statement(holder)):
        follow_result(history, callee, demand.at_most(Role.GUARD))


def follow_parameter(history: Slice, node: ast.arg, demand: Demand) -> None:
    function = history.source.parent[history.source.parent[node]]
    if not isinstance(function, Function):
        history.may_be_any(demand, Reason.LAMBDA)
        return
    caller = demand.call.caller
    if node is history.source.receiver(function) and not node.annotation:
        if caller and demand.deep:
            history.add(getattr(caller.node, "func", caller.node), demand.within(caller.call))
        return
    fit = history.check_at(node, demand)
    demand = history.behind(history.declared(node.annotation, demand), fit, demand)
    if fit is Fit.YES and not demand.aliased:
        demand = demand.at_most(Role.CAUSE)
    if not caller:
        if not demand.call.driven:
            history.may_be_any(demand, Reason.LIBRARY_ARGUMENT)
        return
    if history.trace.is_driver(caller.node):
        return
    if demand.role is Role.VALUE:
        history.unverified.append(caller.node)
        if reason := guards.why_unchecked(history.source, caller.node):
            history.may_be_any(demand, reason, caller.node)
    history.nodes.add(caller.node)
    outer = demand.within(caller.call).deeply()
    for given in demand.call.given.get(node, [caller.node]):
        history.add(given, outer)


def _is_empty(history: Slice, node: ast.expr | None) -> bool:
    """Whether a value is made with nothing to infer its type arguments from."""
    if isinstance(node, ast.Call):
        bare = not arguments(node) and not isinstance(node.func, ast.Subscript)
        return bare and bool(history.trace.forms.of(node.func).args)
    if not isinstance(node, ast.Dict | ast.List | ast.Tuple):
        return False
    parts = node.values if isinstance(node, ast.Dict) else node.elts
    return not parts or any(_is_empty(history, each) for each in parts)
