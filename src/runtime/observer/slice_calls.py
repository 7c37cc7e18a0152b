"""Where a call's result came from, and what the callee declares."""

import ast
import types
from dataclasses import replace

from . import library, values
from .conform import Fit
from .slicing import Need, Role, Slice
from .source import Function, arguments, is_stub, parameters, spread_arguments
from .trace import Activation


def follow_call(history: Slice, node: ast.Call, need: Need) -> None:
    name = history.source.imported_name(node.func)
    callee = need.call.seen.get(node.func)
    callees = need.call.called_at(node)
    cls = values.as_class(callee.kept) if callee else None
    inputs = need.deeply()
    if name == "typing.cast":
        history.lie(need, "a cast")
    elif name in library.FIXED_RESULT or history.trace.forms.of(node.func).kind == "newtype":
        inputs = need.at_most(Role.CAUSE) if need.role is Role.VALUE else need
    elif name and name not in library.RESULT_FROM_ARGUMENTS:
        if not cls or need.deep or values.module_name(cls) not in ("builtins", "decimal"):
            history.gradual(need, "a library's result, which may be Any")
    elif name and spread_arguments(node):
        history.gradual(need, "a library's result, which may be Any")
    elif not name:
        named = history.trace.forms.definition(node.func, history.source.scope[node])
        is_method = isinstance(node.func, ast.Attribute)
        plain = is_method or isinstance(named, Function | ast.ClassDef) or bool(callees)
        if isinstance(node.func, ast.Name) and history.trace.annotations_of(node.func, need.call):
            plain = False
        history.add(node.func, replace(need, deep=not plain))
        if cls and history.trace.classes.definitions(cls):
            inputs = inputs if need.deep else need.at_most(Role.CAUSE)
            callees = [c for c in callees if getattr(c.scope.node, "name", "") != "__init__"]
        elif callees:
            inputs = (
                inputs
                if any(_is_generic(history, each) for each in callees)
                else need.at_most(Role.CAUSE)
            )
        elif isinstance(named, Function):
            # A coroutine or a context manager, whose body a library runs, now or later.
            history.declared(named.returns, need)
            if started := history.trace.latest.get(history.source.body_scope[named]):
                callees = [started]
        elif not is_method and not (callee and _is_lambda(callee.kept)):
            history.gradual(need, "a library's result, which may be Any")
        if isinstance(node.func, ast.Attribute):
            _other_results(history, node.func, need)
            is_generic = any(_is_generic(history, each) for each in callees)
            if is_generic and _is_bare_generic(history, node.func.value):
                history.gradual(need, "a method of a generic class without its arguments")
    for each in callees:
        follow_result(history, each, need)
    for given in arguments(node):
        history.add(given, inputs)


def _is_lambda(value: object) -> bool:
    return type(value) is types.FunctionType and value.__code__.co_name == "<lambda>"


def _is_bare_generic(history: Slice, owner: ast.expr) -> bool:
    forms = history.trace.forms
    named = forms.definition(owner, history.source.scope[owner])
    return isinstance(named, ast.ClassDef) and bool(forms.type_parameters(named))


def _other_results(history: Slice, method: ast.Attribute, need: Need) -> None:
    """Checkers may know the method by a base class or a protocol that promises less."""
    classes, owner = history.trace.classes, need.call.seen.get(method.value)
    members = classes.inherited_members(owner.cls, method.attr) if owner else []
    for member in members + classes.protocol_members(method.attr):
        if history.trace.is_driver(member):
            continue
        if isinstance(member, Function):
            history.declared(member.returns, need)
        else:
            history.declared(history.source.annotation(member), need.deeply())


def _is_generic(history: Slice, callee: Activation) -> bool:
    function = callee.scope.node
    returns = history.trace.forms.of(getattr(function, "returns", None))
    return bool(callee.promised) or returns.contains("variable", "variadic", "guard", "is")


def follow_result(history: Slice, callee: Activation, need: Need) -> None:
    function = callee.scope.node
    if not isinstance(function, Function) or history.trace.is_driver(function):
        return
    need = need.within(callee)
    history.add(function, need.shallowly())
    if callee.lied:
        history.lie(need, "a type guard or an overload that did not keep its word")
    form = history.declared(function.returns, need)
    fit = history.crossed(function, need)
    if is_stub(function) and fit is not Fit.YES:
        history.lie(need, "a stub body")
    if fit is Fit.YES or form.kind in ("guard", "is"):
        need = need.at_most(Role.CAUSE)
    elif (need := history.behind(form, fit, need)).role is Role.VALUE:
        history.unverified += callee.results
    for result in callee.results:
        history.add(result, need)


def follow_function_definition(history: Slice, node: Function, need: Need) -> None:
    for name, decorator in zip(history.source.decorators(node), node.decorator_list, strict=True):
        accessor = isinstance(decorator, ast.Attribute) and decorator.attr in _ACCESSORS
        if name not in library.PLAIN_DECORATORS and not accessor:
            _decorator(history, decorator, need)
    if need.deep and node in history.trace.liars:
        history.lie(need, "a type guard or an overload that did not keep its word")
    if need.deep:
        for each in parameters(node):
            if each is not history.source.receiver(node):
                history.declared(each.annotation, need)
        if node.name != "__init__":
            history.declared(node.returns, need)


def _decorator(history: Slice, decorator: ast.expr, need: Need) -> None:
    head = decorator.func if isinstance(decorator, ast.Call) else decorator
    definition = history.trace.forms.definition(head, history.source.scope[head])
    if isinstance(definition, Function):
        history.add(definition, need.deeply())
        for callee in history.trace.activation_of(decorator, need.call).called_at(decorator):
            follow_result(history, callee, need.deeply())
    else:
        history.gradual(need, "a decorator that checkers may not follow")


_ACCESSORS = ("setter", "getter", "deleter")
