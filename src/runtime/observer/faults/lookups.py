"""Whether the declared types rule out an attribute, a key or an index that was not found."""

import ast
import re
import types

from .. import values
from ..membership import is_dynamic
from ..reasons import Reason
from ..static import stdlib
from ..trace import Activation, Trace

_READ_ONLY = re.compile(r"has no setter|can't set attribute|is read-only|is not writable")


def why_attribute_is_allowed(
    trace: Trace, node: ast.Attribute, call: Activation, text: str
) -> Reason | None:
    """Why a checker may accept an attribute access that raised. `text` is CPython's message."""
    owner = call.seen.get(node.value)
    is_private = node.attr.startswith("__") and not node.attr.endswith("__")
    if not owner or (node.attr.startswith("__") and not is_private):
        return Reason.UNKNOWN_MEMBERS
    cls = values.as_class(owner.kept) or owner.cls
    if is_dynamic(cls) or is_dynamic(owner.cls):
        return Reason.UNKNOWN_MEMBERS
    if not stdlib.is_typed(cls) and not trace.classes.definition(cls):
        return Reason.UNKNOWN_MEMBERS
    if node.attr.startswith("_") and (
        values.inherits(cls, tuple) or not trace.classes.is_user_defined(cls)
    ):
        return Reason.UNKNOWN_MEMBERS
    if is_private:
        return _why_private_attribute_is_allowed(trace, node, cls, text)
    in_place = isinstance(trace.source.parent[node], ast.AugAssign)
    if isinstance(node.ctx, ast.Store) and (not in_place or _READ_ONLY.search(text)):
        custom = type(values.class_member(cls, "__setattr__")) is types.FunctionType
        if custom or not _has_plain_slots(trace, cls):
            return Reason.UNKNOWN_MEMBERS
        # Nor does any rule make `__slots__` count when a class is matched with a protocol.
        lacks_slot = "has no attribute" in text or "is read-only" in text
        declared_as = trace.declared(node.value, call)
        if (
            lacks_slot
            and declared_as
            and any(map(trace.classes.is_structural, declared_as.members()))
        ):
            return Reason.UNKNOWN_MEMBERS
        refused = _READ_ONLY.search(text) or "has no attribute" in text
        return None if refused else Reason.VALUE_DEPENDENT
    if isinstance(node.ctx, ast.Del):
        # No rule makes a subclass, or a protocol's implementation, keep an attribute deletable.
        if _is_known_by_another_type(trace, node.value, call, cls):
            return Reason.UNKNOWN_MEMBERS
        refused_always = "has no deleter" in text or "can't delete attribute" in text
        return None if refused_always else Reason.UNSET_ATTRIBUTE
    if "has no attribute" not in text:
        return Reason.VALUE_DEPENDENT
    declared = trace.classes.inherited_members(cls, node.attr) or values.has_member(cls, node.attr)
    return Reason.UNSET_ATTRIBUTE if declared else None


def _why_private_attribute_is_allowed(
    trace: Trace, node: ast.Attribute, cls: type, text: str
) -> Reason | None:
    """Within `class Box`, `x.__size` means `x._Box__size`, and not another class's `__size`."""
    missing = re.search(r"has no attribute '(\w+)'", text)
    if not missing or not isinstance(node.ctx, ast.Load):
        return Reason.UNKNOWN_MEMBERS
    stored_as = missing[1]
    is_declared = (
        values.has_member(cls, stored_as)
        or (stored_as != node.attr and trace.classes.inherited_members(cls, stored_as))
        or any(
            f"_{each.name.lstrip('_')}{node.attr}" == stored_as
            and trace.classes.members(each, node.attr)
            for each in trace.classes.definitions(cls)
        )
    )
    return Reason.UNSET_ATTRIBUTE if is_declared else None


def _is_known_by_another_type(trace: Trace, owner: ast.expr, call: Activation, cls: type) -> bool:
    """Whether an instance of one of the program's classes is declared as a base or a protocol."""
    declared, definition = trace.declared(owner, call), trace.classes.definition(cls)
    if not declared or not definition:
        return False
    return all(each.target is not definition for each in declared.members())


def may_be_typed_item(trace: Trace, node: ast.Subscript, call: Activation) -> bool:
    """Whether a failed lookup was in a tuple, or in a dictionary that may be a TypedDict."""
    holder, declared = call.seen.get(node.value), trace.declared(node.value, call)
    if not holder or holder.cls is not dict:
        return holder is not None and values.inherits(holder.cls, tuple)
    return not declared or not all(values.as_class(each.target) for each in declared.members())


def is_knowable_item(trace: Trace, node: ast.Subscript, call: Activation) -> bool:
    """Whether the declared tuple or TypedDict shows that an index or a key may be missing."""
    declared, holder = trace.declared(node.value, call), call.seen.get(node.value)
    key = call.seen.get(node.slice)
    if not declared and holder:
        named = filter(trace.classes.is_named_tuple, trace.classes.definitions(holder.cls))
        custom = trace.classes.inherited_members(holder.cls, "__getitem__")
        return any(named) and not custom and isinstance(node.slice, ast.Constant)
    if (
        not declared
        or not holder
        or not key
        or not isinstance(node.slice, ast.Constant | ast.UnaryOp)
    ):
        return False
    possible = [
        member
        for member in declared.members()
        if member.kind != "class" or trace.membership.subclass(holder.cls, member.target)
    ]
    if holder.cls is tuple and type(key.kept) is int:
        return bool(possible) and all(
            member.kind == "tuple" and not member.contains("repeat", "variadic")
            for member in possible
        )
    for member in possible:
        keys = trace.classes.keys(member)
        if keys is None or not isinstance(member.target, ast.ClassDef):
            return False
        if trace.classes.may_hold_more_keys(member.target):
            return False
        item = keys.get(key.kept) if type(key.kept) is str else None
        if item and (len(possible) == 1 or not item.required):
            return False
    return holder.cls is dict and any(
        key.kept not in (trace.classes.keys(member) or {}) for member in possible
    )


def _has_plain_slots(trace: Trace, cls: type) -> bool:
    written = (trace.source.parent[m] for m in trace.classes.inherited_members(cls, "__slots__"))
    return all(
        isinstance(part, ast.Constant | ast.Tuple | ast.List | ast.Load)
        for statement in written
        for part in ast.walk(getattr(statement, "value", None) or statement)
    )
