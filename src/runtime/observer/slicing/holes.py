"""Holes in the type system itself: ways for a well-typed program to fail.

A checker that happens to be stricter may flag such a program, but one that accepts it follows
the rules. Each reason has an example in `src/model/withheld/runtime.rs`.
"""

import ast

from .. import values
from ..membership import Fit
from ..reasons import Reason
from ..static.annotations import TypeForm
from ..static.source import Function, line
from ..trace import Place, SeenValue, Trace
from .state import Slice


def hole(trace: Trace, history: Slice, place: Place, seen: SeenValue) -> Reason | None:
    """The hole, if any, through which a value that the fault depends on came."""
    declared = trace.declared(*place)
    members = declared.members() if declared else []
    if _is_narrowed_through_descriptor(trace, place):
        return Reason.NARROWED_THROUGH_DESCRIPTOR
    if _has_new_owner(trace, place) or _is_rebound_before_generator_runs(trace, place):
        return Reason.CHANGED_AFTER_ASSIGNMENT
    has_extra_keys = seen.cls is dict and seen.identity in trace.membership.with_extra_keys
    if has_extra_keys and (history.tests or _copies_every_key(trace, place.node)):
        return Reason.UNDECLARED_KEYS
    if _is_string_searched(trace, place, seen, members):
        return Reason.UNSOUND_STUB
    if _may_be_read_as_pairs(trace, place, seen):
        return Reason.MAPPING_AS_PAIRS
    is_unhashable = values.class_member(seen.cls, "__hash__") is None
    if is_unhashable and history.tests and any(promises_hash(trace, each) for each in members):
        return Reason.UNSOUND_STUB
    for protocol in filter(trace.classes.is_structural, members):
        if _has_special_method_on_instance(trace, seen.cls, protocol):
            return Reason.SPECIAL_METHOD_ON_INSTANCE
    if _is_mismatched_self(trace, place, seen, members):
        return Reason.SELF_PARAMETER
    if _adds_operator_method(trace, place, seen, members):
        return Reason.SUBCLASS_SPECIAL_METHOD
    return None


def promises_hash(trace: Trace, form: TypeForm) -> bool:
    """Whether a type is `Hashable`, or a protocol with `__hash__`."""
    return "__hash__" in trace.classes.required_members(form)


def _is_narrowed_through_descriptor(trace: Trace, place: Place) -> bool:
    """Whether `a.b` or `a[b]` was assigned and then read back, with a method in between."""
    node, call = place
    if not isinstance(node, ast.Attribute | ast.Subscript) or node.value not in call.seen:
        return False
    writes = trace.writes_to(call.seen[node.value], getattr(node, "attr", ""))
    text = trace.source.text_of(node)
    own = [each for each in writes if trace.source.text_of(each.place.node) == text]
    if not own:
        return False
    last = max(own, key=lambda write: write.step)
    getters = call.called_at(node)
    if not getters and not last.place.call.called_at(last.place.node):
        return False
    if not isinstance(trace.source.parent[last.place.node], ast.Assign | ast.AnnAssign):
        return True
    # Narrowing to a type that the getter's annotation excludes is a bug and no hole.
    assigned = [last.place.call.seen[each] for each in last.given if each in last.place.call.seen]
    results = [trace.forms.of(getattr(each.scope.node, "returns", None)) for each in getters]
    return not any(
        trace.membership.excludes_class(result, each.cls) for result in results for each in assigned
    )


def _has_new_owner(trace: Trace, place: Place) -> bool:
    """Whether `a.b.c` was assigned, and `a.b` then became another object behind the scenes."""
    node, call = place
    if not isinstance(node, ast.Attribute | ast.Subscript) or node.value not in call.seen:
        return False
    store = call.stores.get(trace.source.text_of(node))
    if not store or not isinstance(node.value, ast.Attribute | ast.Subscript):
        return False
    # A checker must notice a plain `a.b = ...` in between.
    replacement = call.stores.get(trace.source.text_of(node.value))
    if replacement and replacement.step > store.step:
        return False
    return store not in trace.writes_to(call.seen[node.value], getattr(node, "attr", ""))


def _is_rebound_before_generator_runs(trace: Trace, place: Place) -> bool:
    """Whether a generator expression read a variable that was assigned after it was created.

    Checkers treat it like a list comprehension, which runs at once.
    """
    node, call = place
    if not isinstance(node, ast.Name):
        return False
    generators = (e for e in trace.source.ancestors(node) if isinstance(e, ast.GeneratorExp))
    generator = next(generators, None)
    if generator is None or generator not in call.seen:
        return False
    created, read = call.seen[generator].step, call.seen[node].step
    return any(
        trace.source.scope[each] is call.scope and created < call.lines.get(line(each), 0) < read
        for each in trace.source.bindings(node.id, trace.source.scope[node])
    )


def _copies_every_key(trace: Trace, node: ast.AST) -> bool:
    """Whether a dictionary is the `x` of `**x`, `a | x` or `a.update(x)`."""
    match trace.source.parent[node]:
        case ast.keyword(arg=None) | ast.Call(func=ast.Attribute(attr="update")):
            return True
        case ast.BinOp(op=ast.BitOr()) | ast.AugAssign(op=ast.BitOr()):
            return True
        case ast.Dict(keys=keys, values=items):
            return any(key is None and item is node for key, item in zip(keys, items, strict=True))
    return False


def _may_be_read_as_pairs(trace: Trace, place: Place, seen: SeenValue) -> bool:
    """Whether a mapping is the `x` of `dict(x)`, `a.update(x)` or `a |= x`."""
    if not values.has_member(seen.cls, "keys"):
        return False
    match trace.source.parent[place.node]:
        case ast.Call(func=ast.Attribute(attr="update"), args=[first]):
            return first is place.node
        case ast.Call(func=callee, args=[*_, last]) if last is place.node:
            made = place.call.seen.get(trace.source.parent[last])
            is_own = isinstance(trace.forms.definition(callee, trace.source.scope[last]), Function)
            return made is not None and values.has_member(made.cls, "keys") and not is_own
        case ast.AugAssign(op=ast.BitOr(), value=value):
            return value is place.node
    return False


def _is_string_searched(
    trace: Trace, place: Place, seen: SeenValue, declared: list[TypeForm]
) -> bool:
    """Whether `in` searched a string that is declared as a `Sequence` or a `Container`."""
    test = trace.source.parent[place.node]
    if not isinstance(test, ast.Compare) or not values.inherits(seen.cls, str, bytes, bytearray):
        return False
    searches = any(isinstance(each, ast.In | ast.NotIn) for each in test.ops)
    is_exact = any(each.target is seen.cls or each.kind == "literal" for each in declared)
    return searches and place.node in test.comparators and bool(declared) and not is_exact


def _has_special_method_on_instance(trace: Trace, cls: type, protocol: TypeForm) -> bool:
    return any(
        name.startswith("__")
        and trace.classes.inherited_members(cls, name)
        and not values.has_member(cls, name)
        for name in trace.classes.required_members(protocol)
    )


def _adds_operator_method(
    trace: Trace, place: Place, seen: SeenValue, declared: list[TypeForm]
) -> bool:
    """Whether an operator ran a method, such as `__radd__`, that the declared class lacks."""
    operation = trace.source.parent[place.node]
    known = [each.target for each in declared if isinstance(each.target, ast.ClassDef)]
    if not known or not isinstance(operation, ast.BinOp | ast.Compare):
        return False
    bases = {base for each in known for base in trace.classes.ancestry(each)}
    return any(
        isinstance(method := callee.scope.node, Function)
        and trace.source.enclosing_class(method) in trace.classes.definitions(seen.cls)
        and not any(trace.classes.members(base, method.name) for base in bases)
        for callee in place.call.called_at(operation)
    )


def _is_mismatched_self(
    trace: Trace, place: Place, seen: SeenValue, declared: list[TypeForm]
) -> bool:
    """Whether a `Self` argument lacks the method's class, after a call through a base class."""
    function, caller = place.call.scope.node, place.call.caller
    if not any(each.kind == "variable" and each.target == "Self" for each in declared):
        return False
    if not isinstance(function, Function) or not caller:
        return False
    owner = trace.source.enclosing_class(function)
    if not owner or trace.membership.subclass(seen.cls, owner) is Fit.YES:
        return False
    return is_called_through_base(trace, caller, owner)


def is_called_through_base(trace: Trace, caller: Place, owner: ast.ClassDef) -> bool:
    """Whether a method of `owner` was called on a value that is declared as something else."""
    func = getattr(caller.node, "func", None)
    receiver = func.value if isinstance(func, ast.Attribute) else None
    declared = trace.declared(receiver, caller.call) if receiver else None
    return declared is not None and all(each.target is not owner for each in declared.members())
