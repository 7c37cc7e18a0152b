"""The unsound steps that checkers take on purpose. A witness that needs one is only a lead."""

import ast
import enum

from .. import values
from ..membership import Fit
from ..reasons import Reason, Withheld
from ..static.annotations import TypeForm
from ..static.source import arguments, line
from ..trace import Place, SeenValue, Trace, Write
from . import guards, holes
from .state import Slice

_TESTED_METHODS = {
    "__bool__", "__len__", "__eq__", "__ne__", "__call__", "__iter__", "__contains__",
    "__getitem__", "__getattr__", "__hash__", "__match_args__",
}  # fmt: skip
_EQUALITY = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


def accepted_risk(trace: Trace, history: Slice) -> Withheld | None:
    """The first such step that the fault depends on."""
    reads = [(place, place.call.seen[place.node]) for place in history.reads]
    tested: dict[str, list[Place]] = {}
    for test in history.tests:
        for node in ast.walk(test.node):
            if (
                isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
                and node in test.call.seen
            ):
                tested.setdefault(trace.source.text_of(node), []).append(Place(node, test.call))
    for place, seen in reads:
        if reason := holes.hole(trace, history, place, seen):
            return Withheld(reason, line(place.node))
        if reason := _mutation(trace, place, seen, tested):
            return Withheld(reason, line(place.node))
        if _is_falsy_subclass_instance(trace, place, seen, tested):
            return Withheld(Reason.EQUAL_ACROSS_CLASSES, line(place.node))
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
    forms = _tested_forms(trace, parts)
    if probe := next((part for part in parts if _is_unsafe_hasattr(trace, part)), None):
        return Withheld(Reason.HASATTR_NARROWING, line(probe.node))
    if guard := next((part for part in parts if _tests_elements_of_empty(trace, part)), None):
        return Withheld(Reason.EMPTY_COLLECTION, line(guard.node))
    for place, seen in reads:
        if reason := _class_risk(trace, place, seen, parts, forms):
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


def _mutation(
    trace: Trace, place: Place, seen: SeenValue, tested: dict[str, list[Place]]
) -> Reason | None:
    """Whether a value changed after it was narrowed. `tested` lists guards' parts by text."""
    node, call = place
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return None
    reason = Reason.CHANGED_AFTER_GUARD
    shared = not isinstance(node, ast.Name)
    if isinstance(node, ast.Name):
        bindings = trace.source.bindings(node.id, trace.source.scope[node])
        owners = {trace.activation_of(each, call).scope for each in bindings}
        shared = len(owners) > 1
        if shared and any(trace.source.scope[b].owner is call.scope for b in bindings[1:]):
            return reason
        if shared and _is_set_elsewhere_since_declared(trace, bindings, place, seen):
            return Reason.CHANGED_AFTER_ASSIGNMENT
    for part, tester in tested.get(trace.source.text_of(node), []):
        before = tester.seen[part]
        if shared and before.identity != seen.identity and not _set_here(trace, place):
            return reason
        changed = any(write.step > before.step for write in trace.writes_to(seen, None))
        holder = trace.source.parent[part]
        if changed and not _tests_class(holder) and not _set_here(trace, Place(holder, tester)):
            return reason
    if any(_is_own(trace, each, place) for each in _stores(trace, place)) and not _set_here(
        trace, place
    ):
        return Reason.CHANGED_AFTER_ASSIGNMENT
    return None


def _is_set_elsewhere_since_declared(
    trace: Trace, bindings: list[ast.AST], place: Place, seen: SeenValue
) -> bool:
    """Whether `x: int | None = 1` was followed by `nonlocal x; x = None` in another function."""
    first, declared = bindings[0], trace.declared(*place)
    has_value = getattr(trace.source.parent[first], "value", None) is not None
    if not declared or not has_value or trace.source.scope[first].owner is not place.call.scope:
        return False
    # Storing what the declaration excludes is a fault, not a risk.
    classes = (tuple if each.kind == "tuple" else each.target for each in declared.members())
    if not any(trace.membership.subclass(seen.cls, each) is Fit.YES for each in classes):
        return False
    return any(trace.has_run(each, trace.activation_of(each, place.call)) for each in bindings[1:])


def _stores(trace: Trace, place: Place) -> list[Write]:
    """The writes that could have changed an attribute or an item."""
    node, call = place
    owner = call.seen.get(node.value) if isinstance(node, ast.Attribute | ast.Subscript) else None
    return trace.writes_to(owner, getattr(node, "attr", "")) if owner else []


def _is_own(trace: Trace, write: Write, place: Place) -> bool:
    """Whether a write assigned to the very expression that is read, in the same call."""
    text_of = trace.source.text_of
    return write.place.call is place.call and text_of(write.place.node) == text_of(place.node)


def _set_here(trace: Trace, place: Place) -> bool:
    """Whether the last change was a plain assignment to the same expression, in the same call."""
    last = max(_stores(trace, place), key=lambda write: write.step, default=None)
    return last is not None and _is_own(trace, last, place)


def _tests_class(test: ast.AST) -> bool:
    """Whether a guard is `is` or `isinstance`, whose answer no change to the object can alter."""
    if isinstance(test, ast.Compare):
        return all(isinstance(op, ast.Is | ast.IsNot) for op in test.ops)
    return isinstance(test, ast.Call) and getattr(test.func, "id", "") == "isinstance"


def _is_falsy_subclass_instance(
    trace: Trace, place: Place, seen: SeenValue, tested: dict[str, list[Place]]
) -> bool:
    """Whether a test of truth may have narrowed `False` to `Literal[0]`, or a `StrEnum` to `""`."""
    plain = int if seen.cls is bool else type(seen.kept)
    if not values.is_one_of(plain, (int, str, bytes)) or seen.kept or seen.cls is plain:
        return False
    declared = trace.declared(*place)
    if not _names(trace, declared, plain) or _names(trace, declared, seen.cls):
        return False
    parts = tested.get(trace.source.text_of(place.node), [])
    return any(_is_truth_test(trace.source.parent[part.node]) for part in parts)


def _is_truth_test(holder: ast.AST) -> bool:
    """Whether the part of a guard that stands directly in this node is tested for truth."""
    if isinstance(holder, ast.Call):
        return getattr(holder.func, "id", "") == "bool"
    return not isinstance(holder, ast.Compare | ast.Attribute | ast.Subscript | ast.Match)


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


def _is_unsafe_hasattr(trace: Trace, part: Place) -> bool:
    """Whether `hasattr` gave an answer that the declared class does not lead one to expect."""
    match part.node:
        case ast.Call(func=ast.Name(id="hasattr"), args=[subject, ast.Constant(value=str(name))]):
            owner, answer = part.call.seen.get(subject), part.call.seen.get(part.node)
            if not owner or not answer:
                return False
            if not answer.kept:
                return bool(trace.classes.inherited_members(owner.cls, name))
            declared = trace.declared(subject, part.call)
            is_own_class = bool(trace.classes.definition(owner.cls))
            return is_own_class and not _names(trace, declared, owner.cls)
    return False


def _tests_elements_of_empty(trace: Trace, part: Place) -> bool:
    """Whether a function that returns, say, `TypeIs[list[int]]` was given an empty collection."""
    node, call = part
    if not isinstance(node, ast.Call):
        return False
    if not any(call.seen[each].is_empty for each in arguments(node) if each in call.seen):
        return False
    results = (getattr(each.scope.node, "returns", None) for each in call.called_at(node))
    tested = (form.args[0] for form in map(trace.forms.of, results) if form.kind == "is")
    return any(member.args for form in tested for member in form.members())


def _class_risk(
    trace: Trace, place: Place, seen: SeenValue, parts: list[Place], forms: list[TypeForm]
) -> Reason | None:
    """Whether the value's class behaves in a guard as its declared class would not.

    `parts` are the nodes of the guards, and `forms` the classes that they name.
    """
    declared = trace.declared(*place)
    tested = values.as_class(seen.kept)
    tests_missing_hash = values.class_member(seen.cls, "__hash__") is None and any(
        holes.promises_hash(trace, each) for each in forms
    )
    if _names(trace, declared, seen.cls):
        # A checker may simplify `list[int] | object` to `object`, which is hashable by the stubs.
        members = declared.members() if declared else []
        fits = [trace.membership.subclass(seen.cls, each.target) for each in members]
        return Reason.UNSOUND_STUB if tests_missing_hash and fits.count(Fit.YES) > 1 else None
    if values.inherits(seen.cls, bytearray, memoryview) and _names(trace, declared, bytes):
        return Reason.BYTEARRAY_AS_BYTES
    if declared and any(map(_is_duck_test, forms)):
        return Reason.SUBCLASS_SPECIAL_METHOD
    own_tests = guards.classes_tested(trace, place)
    if tests_missing_hash:
        return Reason.UNSOUND_STUB
    # Without an annotation of its own, a loop variable or a result may still be known by a base.
    if any(map(_is_duck_test, own_tests)):
        return Reason.SUBCLASS_SPECIAL_METHOD
    if declared and any(map(trace.classes.is_structural, declared.members())):
        bases = (each for each in own_tests if not _names(trace, each, seen.cls))
        if any(trace.membership.subclass(seen.cls, each.target) is Fit.YES for each in bases):
            return Reason.SUBCLASS_SATISFIES_PROTOCOL
    if declared and tested and seen.cls is not type and not declared.contains("type"):
        return Reason.SUBCLASS_SPECIAL_METHOD
    if _joins_unrelated(trace, seen.cls, declared, forms):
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
    trace: Trace, cls: type, declared: TypeForm | None, tested: list[TypeForm]
) -> bool:
    """Whether a class derives from two unrelated classes among those declared and tested."""
    ancestry = values.mro(cls)
    joins = any(len(values.bases(each)) > 1 and trace.classes.definition(each) for each in ancestry)
    if not joins and not values.inherits(cls, enum.ReprEnum):
        return False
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
    classes = (member for form in named for member in form.members() if member.kind == "class")
    return list({id(each.target): each for each in classes}.values())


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
