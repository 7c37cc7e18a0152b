"""Where an attribute's value came from, and what its class declares."""

import ast
import types

from .. import values
from ..membership import is_dynamic
from ..reasons import Reason
from ..static import stdlib
from ..static.classes import PLAIN_CLASS_DECORATORS
from ..static.source import Function, parameters
from ..trace import SeenValue, Trace
from .state import Demand, Slice

_PROPERTIES = {"builtins.property", "functools.cached_property"}


def follow_attribute(history: Slice, node: ast.Attribute, demand: Demand) -> None:
    owner = demand.call.seen.get(node.value)
    if owner is None:
        history.add(node.value, demand.deeply())
        return
    if owner.cls is types.ModuleType:
        return
    generic = _members(history, owner, node.attr, demand)
    history.add(node.value, demand._replace(deep=generic))


def _members(history: Slice, owner: SeenValue, name: str, demand: Demand) -> bool:
    """Follows an attribute, and says whether its type depends on the owner's arguments."""
    classes, cls = history.trace.classes, values.as_class(owner.kept) or owner.cls
    members = classes.inherited_members(cls, name)
    if owner.cls is super:
        members = classes.members_anywhere(name)
    stand_in = any(map(history.trace.is_driver, members))
    if stand_in:
        members = []
    elif not members:
        typed = any(stdlib.is_typed(b) and name in values.namespace(b) for b in values.mro(cls))
        if is_dynamic(cls) or not (typed or name == "name") or name.startswith("__"):
            history.may_be_any(demand, Reason.UNDECLARED_ATTRIBUTE)
    if name in history.source.probed_attributes:
        history.may_be_any(demand, Reason.HASATTR)
    members += classes.protocol_members(name)
    annotations = [found for each in members if (found := history.source.annotation(each))]
    writes = [] if stand_in else history.trace.writes_to(owner, name)
    if not annotations and len(writes) + sum(isinstance(m, ast.Name) for m in members) > 1:
        history.may_be_any(demand, Reason.UNANNOTATED_ATTRIBUTE)
    stored = not writes and type(values.class_member(cls, name)) is types.FunctionType
    if stored and annotations:
        history.may_be_any(demand, Reason.FUNCTION_IN_CLASS_VARIABLE)
    for member in members:
        declared = history.trace.forms.of(history.source.annotation(member))
        if classes.is_only_declared(member) and classes.is_descriptor(declared):
            history.may_be_any(demand, Reason.ABSENT_DESCRIPTOR)
        if history.source.is_under_static_condition(member):
            history.misleads(demand, Reason.STATIC_CONDITION)
        if isinstance(member, Function):
            annotations += [each.annotation for each in parameters(member) if each.annotation]
            annotations += [member.returns] if member.returns else []
            if writes and not member.decorator_list:
                history.misleads(demand, Reason.PATCHED_CLASS)
            if not _PROPERTIES.isdisjoint(history.source.decorators(member)):
                history.declared(member.returns, demand)
        if isinstance(member, ast.Attribute) and not history.source.annotation(member):
            history.nodes.add(member)
        else:
            history.add(member, demand.within(history.trace.activation_of(member, demand.call)))
    for write in writes if history.afford(2 * len(writes)) else ():
        history.write(write, demand)
    for base in values.mro(cls):
        if history.trace.is_patched(base, name) and base is not owner.kept:
            history.misleads(demand, Reason.PATCHED_CLASS)
    forms = map(history.trace.forms.of, annotations)
    return not annotations or any(form.contains("variable", "variadic") for form in forms)


def follow_captured_attributes(history: Slice, subject: SeenValue, demand: Demand) -> None:
    for definition in history.trace.classes.definitions(subject.cls):
        for name in history.source.body_scope[definition].bindings:
            if not name.startswith("__") and name != "_":
                _members(history, subject, name, demand)


def reads_undeclared_attribute(trace: Trace, capture: ast.pattern) -> bool:
    """Whether a capture is in an attribute that its pattern's class lacks: `object(real=x)`."""
    for part in (capture, *trace.source.ancestors(capture)):
        pattern = trace.source.parent.get(part)
        if not isinstance(pattern, ast.MatchClass) or part not in pattern.kwd_patterns:
            continue
        name = pattern.kwd_attrs[pattern.kwd_patterns.index(part)]
        named = trace.forms.of(pattern.cls).target
        if isinstance(named, ast.ClassDef):
            if not any(trace.classes.members(e, name) for e in trace.classes.ancestry(named)):
                return True
        elif (cls := values.as_class(named)) and not values.has_member(cls, name):
            return True
    return False


def follow_class_definition(history: Slice, node: ast.ClassDef, demand: Demand) -> None:
    if set(history.source.decorators(node)) - PLAIN_CLASS_DECORATORS:
        history.may_be_any(demand, Reason.DECORATOR)
        # Checkers ignore what a class decorator does to the class, and reveal no `Any` for it.
        history.has_firm_reason = True
    if history.source.is_under_static_condition(node):
        history.misleads(demand, Reason.STATIC_CONDITION)
    subclassed = node in history.trace.classes.subclassed
    for maker in history.trace.classes.members(node, "__new__"):
        returns = getattr(maker, "returns", None)
        made = history.trace.forms.of(returns)
        if returns and made.kind != "variable" and (made.target is not node or subclassed):
            history.may_be_any(demand, Reason.CUSTOM_NEW)
    for keyword in node.keywords:
        if keyword.arg == "metaclass" and not history.source.imported_name(keyword.value):
            history.may_be_any(demand, Reason.METACLASS)
    if demand.deep:
        for base in node.bases:
            for arg in history.trace.forms.of(base).args:
                if arg.contains("any"):
                    history.may_be_any(demand, Reason.EXPLICIT_ANY)
