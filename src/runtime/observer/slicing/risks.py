"""The unsound steps that checkers take on purpose. A witness that needs one is only a lead."""

import ast
import enum

from .. import values
from ..reasons import Reason, Withheld
from ..static.annotations import TypeForm
from ..static.source import line
from ..trace import Place, SeenValue, Trace, Write
from . import guards
from .state import Slice

_TESTED_METHODS = {
    "__bool__", "__len__", "__eq__", "__ne__", "__call__", "__iter__", "__contains__",
    "__getitem__", "__getattr__", "__hash__", "__match_args__",
}  # fmt: skip
_EQUALITY = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


def accepted_risk(trace: Trace, history: Slice) -> Withheld | None:
    """The first such step that the fault depends on."""
    reads = [(place, place.call.seen[place.node]) for place in history.reads]
    for place, seen in reads:
        if reason := _mutation(trace, history, place, seen):
            return Withheld(reason, line(place.node))
        if _spreads_optional_keys(trace, place):
            return Withheld(Reason.OPTIONAL_KEYS_UNPACKED, line(place.node))
    if not history.tests:
        promoted = next((place for place, seen in reads if _is_promoted(trace, place, seen)), None)
        return promoted and Withheld(Reason.INT_AS_FLOAT, line(promoted.node))
    parts = [part for test in history.tests for part in _parts(trace, test)]
    for part in parts:
        for form in _tested_forms(trace, [part]):
            if reason := _structural_risk(trace, form):
                return Withheld(reason, line(part.node))
    for place, seen in reads:
        if reason := _class_risk(trace, place, seen, parts):
            return Withheld(reason, line(place.node))
    compared = [each for part in parts for each in _compared(trace, part)]
    reason = _equality_risk(trace, compared)
    return Withheld(reason, line(compared[0].node)) if reason else None


def _compared(trace: Trace, part: Place) -> list[Place]:
    """The expressions that a comparison or a value pattern tests for equality."""
    node, call = part
    if isinstance(node, ast.Compare) and any(isinstance(op, _EQUALITY) for op in node.ops):
        return [Place(each, call) for each in (node.left, *node.comparators)]
    if not isinstance(node, ast.MatchValue):
        return []
    match = trace.source.parent[trace.source.statement(node)]
    assert isinstance(match, ast.Match)
    return [Place(each, call) for each in (node.value, *ast.walk(match.subject))]


def _parts(trace: Trace, test: Place) -> list[Place]:
    assert isinstance(test.node, ast.expr)
    roots = [test.node, *(c.pattern for c in guards.cases_tried(trace, test.node, test.call))]
    return [Place(part, test.call) for root in roots for part in ast.walk(root)]


def _mutation(trace: Trace, history: Slice, place: Place, seen: SeenValue) -> Reason | None:
    node, call = place
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return None
    reason = Reason.CHANGED_AFTER_GUARD
    text = ast.unparse(node)
    shared = not isinstance(node, ast.Name)
    if isinstance(node, ast.Name):
        bindings = trace.source.bindings(node.id, trace.source.scope[node])
        owners = {trace.activation_of(each, call).scope for each in bindings}
        shared = len(owners) > 1
        if shared and any(trace.source.scope[b].owner is call.scope for b in bindings[1:]):
            return reason
    for test in history.tests:
        for part in ast.walk(test.node):
            before = test.call.seen.get(part)
            if not before or type(part) is not type(node) or ast.unparse(part) != text:
                continue
            if shared and before.identity != seen.identity and not _set_here(trace, place):
                return reason
            changed = any(write.step > before.step for write in trace.writes_to(seen, None))
            holder = trace.source.parent[part]
            if (
                changed
                and not _tests_class(holder)
                and not _set_here(trace, Place(holder, test.call))
            ):
                return reason
    if any(_is_own(each, place) for each in _stores(trace, place)) and not _set_here(trace, place):
        return Reason.CHANGED_AFTER_ASSIGNMENT
    return None


def _stores(trace: Trace, place: Place) -> list[Write]:
    """The writes that could have changed an attribute or an item."""
    node, call = place
    owner = call.seen.get(node.value) if isinstance(node, ast.Attribute | ast.Subscript) else None
    return trace.writes_to(owner, getattr(node, "attr", "")) if owner else []


def _is_own(write: Write, place: Place) -> bool:
    same_text = ast.unparse(write.place.node) == ast.unparse(place.node)
    return write.place.call is place.call and same_text


def _set_here(trace: Trace, place: Place) -> bool:
    """Whether the last change was a plain assignment to the same expression, in the same call."""
    last = max(_stores(trace, place), key=lambda write: write.step, default=None)
    return last is not None and _is_own(last, place)


def _tests_class(test: ast.AST) -> bool:
    """Whether a guard is `is` or `isinstance`, whose answer no change to the object can alter."""
    if isinstance(test, ast.Compare):
        return all(isinstance(op, ast.Is | ast.IsNot) for op in test.ops)
    return isinstance(test, ast.Call) and getattr(test.func, "id", "") == "isinstance"


def _spreads_optional_keys(trace: Trace, place: Place) -> bool:
    holder = trace.source.parent[place.node]
    if isinstance(holder, ast.Dict):
        pairs = zip(holder.keys, holder.values, strict=True)
        spread = any(key is None and value is place.node for key, value in pairs)
    else:
        spread = isinstance(holder, ast.keyword) and holder.arg is None
    declared = trace.declared(*place) if spread else None
    keys = (trace.classes.keys(declared) if declared else None) or {}
    return not all(key.required for key in keys.values())


def _is_promoted(trace: Trace, place: Place, seen: SeenValue) -> bool:
    declared = trace.declared(*place)
    targets = [member.target for member in declared.members()] if declared else []
    if not values.inherits(seen.cls, int, float) or values.is_one_of(seen.cls, targets):
        return False
    return values.is_one_of(float, targets) or values.is_one_of(complex, targets)


def _names(trace: Trace, declared: TypeForm | None, cls: type) -> bool:
    """Whether a declared type names this very class, not just a base of it."""
    definition = trace.classes.definition(cls)
    for member in declared.members() if declared else []:
        target = member.target[0] if isinstance(member.target, tuple) else member.target
        if target is cls or (definition and target is definition):
            return True
    return False


def _class_risk(trace: Trace, place: Place, seen: SeenValue, parts: list[Place]) -> Reason | None:
    declared = trace.declared(*place)
    if place.call.extra_keys and seen.cls is dict:
        return Reason.UNDECLARED_KEYS
    tested = values.as_class(seen.kept)
    if _names(trace, declared, seen.cls):
        return None
    if values.inherits(seen.cls, bytearray, memoryview) and _names(trace, declared, bytes):
        return Reason.BYTEARRAY_AS_BYTES
    if declared and any(_is_duck_test(form) for form in _tested_forms(trace, parts)):
        return Reason.SUBCLASS_SPECIAL_METHOD
    if declared and tested and seen.cls is not type and not declared.contains("type"):
        return Reason.SUBCLASS_SPECIAL_METHOD
    if _joins_unrelated(trace, seen.cls, declared, parts):
        return Reason.MULTIPLE_INHERITANCE
    for cls in values.mro(seen.cls):
        if _names(trace, declared, cls):
            break
        parents = [b for b in values.bases(cls) if values.class_name(b) not in _MARKERS]
        if (parents or declared) and not _TESTED_METHODS.isdisjoint(_written(trace, cls)):
            return Reason.SUBCLASS_SPECIAL_METHOD
        if declared and len(parents) > 1 and trace.classes.definition(cls) and _is_loose(parts):
            return Reason.MULTIPLE_INHERITANCE
    return None


def _joins_unrelated(
    trace: Trace, cls: type, declared: TypeForm | None, parts: list[Place]
) -> bool:
    """Whether a class derives from two unrelated classes among those declared and tested."""
    ancestry = values.mro(cls)
    joins = any(len(values.bases(each)) > 1 and trace.classes.definition(each) for each in ancestry)
    if not joins and not values.inherits(cls, enum.ReprEnum):
        return False
    tested = _tested_forms(trace, parts)
    named = [base for base in ancestry if any(_names(trace, f, base) for f in (declared, *tested))]
    if declared is None:
        return bool(named)
    return any(not (values.inherits(a, b) or values.inherits(b, a)) for a in named for b in named)


def _is_loose(parts: list[Place]) -> bool:
    """Whether a guard tests for something other than a named class: a shape, or truth."""
    shapes = ast.MatchSequence | ast.MatchMapping
    named = any(
        isinstance(node, ast.MatchClass | ast.Compare | ast.MatchValue)
        or getattr(node, "id", "") == "isinstance"
        for node, _ in parts
    )
    return not named or any(isinstance(node, shapes) for node, _ in parts)


def _tested_forms(trace: Trace, parts: list[Place]) -> list[TypeForm]:
    """The classes that guards and patterns name."""
    named = (trace.forms.of(n) for n, _ in parts if isinstance(n, ast.Name | ast.Attribute))
    return [member for form in named for member in form.members() if member.kind == "class"]


def _is_duck_test(form: TypeForm) -> bool:
    """Whether `isinstance` with a library's class looks at special methods, not at bases."""
    cls = values.as_class(form.target)
    return cls is not None and cls is not object and "__subclasshook__" in values.namespace(cls)


def _structural_risk(trace: Trace, form: TypeForm) -> Reason | None:
    if trace.source.registers_classes:
        return Reason.VIRTUAL_SUBCLASS
    if not isinstance(form.target, ast.ClassDef):
        return None
    if any(
        trace.classes.members(e, "__subclasshook__") for e in trace.classes.ancestry(form.target)
    ):
        return Reason.VIRTUAL_SUBCLASS
    keywords = [k for each in trace.classes.ancestry(form.target) for k in each.keywords]
    if any(_defines_isinstance(trace, each.value) for each in keywords):
        return Reason.VIRTUAL_SUBCLASS
    if trace.classes.is_protocol(form.target):
        return Reason.RUNTIME_PROTOCOL
    return None


def _defines_isinstance(trace: Trace, metaclass: ast.expr) -> bool:
    target = trace.forms.of(metaclass).target
    return isinstance(target, ast.ClassDef) and bool(
        trace.classes.members(target, "__instancecheck__")
    )


def _written(trace: Trace, cls: type) -> set[str]:
    definition = trace.classes.definition(cls)
    return set(trace.source.body_scope[definition].bindings) if definition else set()


def _equality_risk(trace: Trace, compared: list[Place]) -> Reason | None:
    seen = [call.seen[node] for node, call in compared if node in call.seen]
    held = [pair for each in seen for pair in ((each.cls, each.kept), *each.parts)]
    for cls, _ in held:
        if values.inherits(cls, bytearray, memoryview):
            return Reason.EQUAL_ACROSS_CLASSES
        if any("__eq__" in _written(trace, base) for base in values.mro(cls)):
            return Reason.CUSTOM_EQUALITY
    scalars = [(cls, kept) for cls, kept in held if values.scalar(kept) is not values.MISSING]
    for node, _ in compared:
        if isinstance(node, ast.Constant):
            scalars.append((type(node.value), node.value))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Constant):
            number = node.operand.value
            scalars += [(type(number), -number)] if isinstance(number, int | float) else []
        elif isinstance(node, ast.Attribute):
            scalars += _pattern_value(trace, node)
    classes: dict[object, type] = {}
    for cls, value in scalars:
        if classes.setdefault(value, cls) is not cls:
            return Reason.EQUAL_ACROSS_CLASSES
    return None


def _pattern_value(trace: Trace, node: ast.Attribute) -> list[tuple[type, object]]:
    holder = trace.namespace.get(getattr(node.value, "id", ""))
    cls = values.as_class(holder)
    value = values.class_member(cls, node.attr) if cls else values.MISSING
    plain = values.scalar(value)
    return [] if plain is values.MISSING else [(type(value), plain)]


_MARKERS = {"object", "Generic", "Protocol", "ABC"}
