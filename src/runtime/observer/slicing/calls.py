"""Where a call's result came from, and what the callee declares."""

import ast
import types

from .. import values
from ..membership import Fit
from ..reasons import Reason
from ..static import stdlib
from ..static.source import Function, arguments, is_stub, parameters, spread_arguments
from ..support import is_support
from ..trace import Activation
from .state import Demand, Role, Slice


def follow_call(history: Slice, node: ast.Call, demand: Demand) -> None:
    name = history.source.imported_name(node.func)
    callee = demand.call.seen.get(node.func)
    callees = demand.call.called_at(node)
    cls = values.as_class(callee.kept) if callee else None
    inputs = demand.deeply()
    if is_support(name):
        history.misleads(demand, Reason.SUPPORTING_MODULE)
    elif name == "typing.cast":
        history.misleads(demand, Reason.CAST)
    elif name in stdlib.SETS_FIELDS:
        history.misleads(demand, Reason.DYNAMIC_CHANGE)
    elif name in stdlib.FIXED_RESULT or history.trace.forms.of(node.func).kind == "newtype":
        inputs = demand.at_most(Role.CAUSE) if demand.role is Role.VALUE else demand
    elif name and name not in stdlib.RESULT_FROM_ARGUMENTS:
        if not cls or demand.deep or values.module_name(cls) not in ("builtins", "decimal"):
            history.may_be_any(demand, Reason.LIBRARY_RESULT)
    elif name and spread_arguments(node):
        history.may_be_any(demand, Reason.LIBRARY_RESULT)
    elif not name:
        named = history.trace.forms.definition(node.func, history.source.scope[node])
        is_method = isinstance(node.func, ast.Attribute)
        plain = is_method or isinstance(named, Function | ast.ClassDef) or bool(callees)
        if isinstance(node.func, ast.Name) and history.trace.annotations_of(node.func, demand.call):
            plain = False
        history.add(node.func, demand._replace(deep=not plain))
        if cls and history.trace.classes.definitions(cls):
            inputs = inputs if demand.deep else demand.at_most(Role.CAUSE)
            callees = [c for c in callees if getattr(c.scope.node, "name", "") != "__init__"]
        elif callees:
            inputs = (
                inputs
                if any(_is_generic(history, each) for each in callees)
                else demand.at_most(Role.CAUSE)
            )
        elif isinstance(named, Function):
            # A coroutine or a context manager, whose body a library runs, now or later.
            history.declared(named.returns, demand, named)
            if started := history.trace.latest.get(history.source.body_scope[named]):
                callees = [started]
        elif not is_method and not (callee and _is_lambda(callee.kept)):
            history.may_be_any(demand, Reason.LIBRARY_RESULT)
        if isinstance(node.func, ast.Attribute):
            _other_results(history, node.func, demand)
            is_generic = any(_is_generic(history, each) for each in callees)
            if is_generic and _is_bare_generic(history, node.func.value):
                history.may_be_any(demand, Reason.BARE_GENERIC)
    for each in callees:
        follow_result(history, each, demand)
    for given in arguments(node):
        history.add(given, inputs)


def _is_lambda(value: object) -> bool:
    return type(value) is types.FunctionType and value.__code__.co_name == "<lambda>"


def _is_bare_generic(history: Slice, owner: ast.expr) -> bool:
    forms = history.trace.forms
    named = forms.definition(owner, history.source.scope[owner])
    return isinstance(named, ast.ClassDef) and bool(forms.type_parameters(named))


def _other_results(history: Slice, method: ast.Attribute, demand: Demand) -> None:
    """Adds the same method of each base class and protocol, which checkers may use instead."""
    classes, owner = history.trace.classes, demand.call.seen.get(method.value)
    members = classes.inherited_members(owner.cls, method.attr) if owner else []
    for member in members + classes.protocol_members(method.attr):
        if history.trace.is_driver(member):
            continue
        if isinstance(member, Function):
            history.declared(member.returns, demand, member)
        else:
            history.declared(history.source.annotation(member), demand.deeply())


def _is_generic(history: Slice, callee: Activation) -> bool:
    function = callee.scope.node
    returns = history.trace.forms.of(getattr(function, "returns", None))
    return bool(callee.promised) or returns.contains("variable", "variadic", "guard", "is")


def follow_result(history: Slice, callee: Activation, demand: Demand) -> None:
    function = callee.scope.node
    if not isinstance(function, Function) or history.trace.is_driver(function):
        return
    demand = demand.within(callee)
    history.add(function, demand.shallowly())
    if callee.broke_promise:
        history.misleads(demand, Reason.BROKEN_PROMISE, function)
    form = history.declared(function.returns, demand, function)
    fit = history.check_at(function, demand)
    if is_stub(function) and fit is not Fit.YES:
        history.misleads(demand, Reason.STUB_BODY, function)
    if fit is Fit.YES or form.kind in ("guard", "is"):
        demand = demand.at_most(Role.CAUSE)
    elif (demand := history.behind(form, fit, demand)).role is Role.VALUE:
        history.unverified += callee.results
    for result in callee.results:
        history.add(result, demand)


def follow_function_definition(history: Slice, node: Function, demand: Demand) -> None:
    for name, decorator in zip(history.source.decorators(node), node.decorator_list, strict=True):
        accessor = isinstance(decorator, ast.Attribute) and decorator.attr in _ACCESSORS
        if name not in stdlib.PLAIN_DECORATORS and not accessor:
            _decorator(history, decorator, demand)
    if demand.deep and node in history.trace.promise_breakers:
        history.misleads(demand, Reason.BROKEN_PROMISE)
    if demand.deep:
        for each in parameters(node):
            if each is not history.source.receiver(node):
                history.declared(each.annotation, demand)
        if node.name != "__init__":
            history.declared(node.returns, demand)


def _decorator(history: Slice, decorator: ast.expr, demand: Demand) -> None:
    head = decorator.func if isinstance(decorator, ast.Call) else decorator
    definition = history.trace.forms.definition(head, history.source.scope[head])
    if isinstance(definition, Function):
        history.add(definition, demand.deeply())
        for callee in history.trace.activation_of(decorator, demand.call).called_at(decorator):
            follow_result(history, callee, demand.deeply())
    else:
        history.may_be_any(demand, Reason.DECORATOR, decorator)
        # Pyright ignores a decorator that has no annotations, on purpose. A library's has a stub.
        # One from `typing`, such as `dataclass_transform`, makes a promise that checkers believe.
        name = history.source.imported_name(head)
        history.has_firm_reason |= not name or name.startswith("typing.")


_ACCESSORS = ("setter", "getter", "deleter")
