"""Tells the exceptions that are about types from all the others."""

import ast
import dataclasses
import re
import types
import typing

from .. import values
from ..membership import Fit, is_dynamic
from ..reasons import Reason
from ..static import stdlib
from ..static.annotations import TypeForm
from ..static.source import Function, arguments, line, spread_arguments
from ..trace import Activation, Fault, FaultKey, Place, SeenValue, Trace
from . import cpython_messages
from .lookups import is_knowable_item, may_be_typed_item, why_attribute_is_allowed

type Seeds = list[tuple[ast.expr, bool]]
"""The expressions whose types are at fault, and whether their elements matter too."""

_KEYS: dict[type, FaultKey] = {
    TypeError: "TypeError",
    AttributeError: "AttributeError",
    dataclasses.FrozenInstanceError: "FrozenInstanceError",
    KeyError: "KeyError",
    IndexError: "IndexError",
}


def classify(
    trace: Trace, error: BaseException, place: Place, *, in_library: bool
) -> Fault | Reason | None:
    """What an exception that surfaced at a place says about types.

    A fault if the declared types explain it. A reason if a checker is free to report it or not:
    that convicts nobody, but the line cannot be called valid. `None` if it is not about types.
    """
    node, call = place
    if isinstance(node, ast.Raise | ast.Assert):
        return None
    if _is_in_annotation(trace, node):
        return Reason.ANNOTATION_EVALUATED
    if isinstance(node, ast.Call) and type(error) is AssertionError:
        return _assert_never(trace, node, call)
    text = error.args[0] if type(error) in _KEYS and error.args else None
    if type(text) is not str:
        return _unexplained(trace, error, place)
    seeds: Seeds | Reason
    if type(error) is TypeError:
        seeds = _type_error(trace, text, place, in_library=in_library)
    elif isinstance(error, AttributeError) and isinstance(node, ast.Attribute):
        seeds = [(node.value, False)]
        if type(error) is not dataclasses.FrozenInstanceError:
            if in_library:
                return Reason.RAISED_IN_LIBRARY
            seeds = why_attribute_is_allowed(trace, node, call, text) or seeds
    elif isinstance(node, ast.Subscript) and is_knowable_item(trace, node, call):
        seeds = [(node.value, False)]
    else:
        return _unexplained(trace, error, place)
    if isinstance(seeds, Reason):
        return seeds
    key = _KEYS[type(error)]
    detail = repr(text) if type(error) is KeyError else " ".join(text.split())[:200]
    message = f"CPython raised {key} on line {line(node)}: {detail}."
    places = [(Place(each, call), deep) for each, deep in seeds]
    fault = Fault("raised", key, message, place, [node], places, is_exception=True)
    _add_definitions(trace, fault, text)
    return fault


def _unexplained(trace: Trace, error: BaseException, place: Place) -> Reason | None:
    """The reason for an exception that is no fault, but that a checker may rightly predict."""
    (node, call), cls = place, type(error)
    if values.inherits(cls, TypeError, AttributeError):
        return Reason.VALUE_DEPENDENT
    if values.inherits(cls, NameError, ImportError):
        return Reason.UNBOUND_NAME
    if values.inherits(cls, LookupError) and isinstance(node, ast.Subscript):
        return Reason.ITEM_MAY_EXIST if may_be_typed_item(trace, node, call) else None
    if cls is ValueError and isinstance(node, ast.Tuple | ast.List):
        return Reason.ITEM_MAY_EXIST  # Too many or too few values to unpack.
    if cls is ValueError and isinstance(trace.source.statement(node), ast.ClassDef):
        return Reason.RAISED_IN_LIBRARY  # Such as a dataclass field with a mutable default.
    return None


def _is_in_annotation(trace: Trace, node: ast.AST) -> bool:
    for outer in trace.source.ancestors(node):
        if node in (getattr(outer, "annotation", None), getattr(outer, "returns", None)):
            return True
        if isinstance(outer, ast.TypeAlias | ast.type_param):
            return True
        node = outer
    return False


def _assert_never(trace: Trace, node: ast.Call, call: Activation) -> Fault | None:
    callee = call.seen.get(node.func)
    if not callee or callee.kept is not typing.assert_never or len(node.args) != 1:
        return None
    seen = call.seen.get(node.args[0])
    if not seen:
        return None
    shown = call.held.pop(node, f"<{values.class_name(seen.cls)}>")
    message = f"CPython reached assert_never on line {line(node)} with {shown}."
    seeds = [(Place(node.args[0], call), False)]
    return Fault(
        "impossible", "assert_never", message, Place(node, call), [node], seeds, is_exception=True
    )


def _operands(trace: Trace, node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call():
            found = [node.func, *arguments(node)]
        case ast.For() | ast.AsyncFor():
            found = [node.iter]
        case ast.With() | ast.AsyncWith():
            found = [item.context_expr for item in node.items]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            found = [each.iter for each in node.generators]
        case ast.Tuple(ctx=ast.Store()) | ast.List(ctx=ast.Store()):
            found = [getattr(trace.source.parent[node], "value", node)]
        case _:
            found = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    # Iteration and `with` fail at the position of the object itself.
    holder = trace.source.parent.get(node)
    if isinstance(node, ast.expr) and node in (
        getattr(holder, "iter", None),
        getattr(holder, "context_expr", None),
    ):
        found.insert(0, node)
    return [each.value if isinstance(each, ast.Starred) else each for each in found]


def _type_error(trace: Trace, text: str, place: Place, *, in_library: bool) -> Seeds | Reason:
    """The expressions to blame for a `TypeError` with the message `text`, or why there are none."""
    node, call = place
    operands = _operands(trace, node)
    seen = {each: call.seen[each] for each in operands if each in call.seen}
    wrong_arguments = cpython_messages.CALL_SHAPE.search(text)
    if isinstance(node, ast.ClassDef) and "__init_subclass__" in text and wrong_arguments:
        plain = all(each.arg not in (None, "metaclass") for each in node.keywords)
        if not plain or in_library:
            return Reason.UNKNOWN_SIGNATURE
        return [(base, False) for base in node.bases]
    is_class_test = isinstance(node, ast.Call) and cpython_messages.PARAMETERISED.search(text)
    if is_class_test and isinstance(node, ast.Call) and len(node.args) == 2:
        if trace.annotations_of(node.args[1], call):
            return Reason.VALUE_DEPENDENT
        return [(node.args[1], False)]
    if cpython_messages.DEFINITION.search(text):
        if isinstance(node, ast.Call) and "instantiate" in text:
            named = trace.forms.of(node.func).target
            if not isinstance(named, ast.ClassDef):
                return Reason.INDIRECT_CONSTRUCTOR
            return Reason.UNKNOWN_MEMBERS if _declares_only(trace, named) else [(node.func, False)]
        return [(each, False) for each in operands if not isinstance(node, ast.Subscript)]
    head = getattr(node, "func", None) or getattr(node, "value", None)
    name = trace.source.imported_name(head) if isinstance(head, ast.expr) else ""
    if name.startswith("typing.") or name == "builtins.reveal_type":
        return Reason.TYPING_CONSTRUCT
    if isinstance(node, ast.Call) and wrong_arguments:
        return _call_shape(trace, node, call, text, in_library=in_library)
    if in_library:
        return Reason.RAISED_IN_LIBRARY
    if wrong_arguments:
        return _special_method_shape(trace, seen, text)
    if any(stdlib.is_typing_construct(each.cls) for each in seen.values()):
        return Reason.TYPING_CONSTRUCT
    if cpython_messages.OPERATOR.search(text):
        return _why_operator_is_allowed(trace, place, seen, text) or [(e, False) for e in operands]
    if found := cpython_messages.OPERAND.search(text):
        name = found[found.lastindex or 0].replace("None", "NoneType").replace("TypeType", "Type")
        return _bad_operand(trace, place, seen, name)
    return Reason.VALUE_DEPENDENT


def _why_operator_is_allowed(
    trace: Trace, place: Place, operands: dict[ast.expr, SeenValue], text: str
) -> Reason | None:
    node, call = place
    seen = operands.values()
    if not isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.AugAssign):
        return Reason.RAISED_IN_LIBRARY  # As in `sum(["a"])`.
    if not all(_has_known_members(trace, each, node) for each in seen):
        return Reason.UNKNOWN_MEMBERS
    if any(not callee.checks or _accepted(callee) for callee in call.called_at(node)):
        return Reason.NOT_IMPLEMENTED
    if isinstance(node, ast.Compare) and not all(
        f"'{values.class_name(each.cls)}'" in text or "left operand" in text for each in seen
    ):
        return Reason.VALUE_DEPENDENT  # It was the elements that failed, as in `(1,) < ("a",)`.
    # CPython skips the reflected method between instances of one class. A checker cannot tell
    # whether the classes are the same, since either value may be of a subclass.
    classes = [each.cls for each in seen if trace.classes.definition(each.cls)]
    if any(a is not b and values.inherits(a, b) for a in classes for b in classes):
        return Reason.VALUE_DEPENDENT
    if isinstance(node, ast.AugAssign) and not _names_known_classes(trace, text):
        return Reason.UNKNOWN_MEMBERS
    if "for |" in text and any(values.as_class(each.kept) for each in seen):
        return Reason.TYPING_CONSTRUCT
    return None


def _bad_operand(
    trace: Trace, place: Place, operands: dict[ast.expr, SeenValue], class_name: str
) -> Seeds | Reason:
    """The operands of the class that CPython's message names, as in "'int' is not callable"."""
    node, call = place
    culprits = [e for e, seen in operands.items() if values.class_name(seen.cls) == class_name]
    if not culprits or isinstance(node, ast.BinOp):
        return Reason.VALUE_DEPENDENT
    if not all(_has_known_members(trace, operands[each], node) for each in culprits):
        return Reason.UNKNOWN_MEMBERS
    head = node.func if isinstance(node, ast.Call) else None
    if head and head not in culprits and not _is_typed_callee(trace, head, call):
        return Reason.RAISED_IN_LIBRARY
    holder = getattr(head or node, "value", None)
    return [(each, False) for each in (*culprits, holder) if isinstance(each, ast.expr)]


def _special_method_shape(
    trace: Trace, operands: dict[ast.expr, SeenValue], text: str
) -> Seeds | Reason:
    """The operands whose special method has the wrong parameters, as `def __neg__(self, x)` has."""
    found = re.match(r"[\w.<>]*\.(__\w+__)\(\)", text)
    if not found or found[1] in ("__getattr__", "__getattribute__", "__get__", "__bool__"):
        return Reason.UNKNOWN_SIGNATURE
    members = trace.classes.inherited_members
    owners = [node for node, seen in operands.items() if members(seen.cls, found[1])]
    return [(each, False) for each in owners] or Reason.UNKNOWN_SIGNATURE


def _names_known_classes(trace: Trace, text: str) -> bool:
    """Whether checkers know all members of the classes that CPython's message names.

    The hook never sees the left side of `+=`, so only the message tells its class.
    """
    typed = set(map(values.class_name, stdlib.TYPED))
    own = {each.name for each in trace.classes.all if not _declares_only(trace, each)}
    return set(re.findall(r"'(\w+)'", text)) <= typed | own


def _accepted(callee: Activation) -> bool:
    """Whether an operator method took its operand, and then answered `NotImplemented`."""
    return all(check.fit is not Fit.NO for check in callee.checks.values())


def _has_known_members(trace: Trace, seen: SeenValue, node: ast.AST) -> bool:
    """Whether checkers see the same members on a class as CPython does, for this operation."""
    if stdlib.is_typed(seen.cls) or seen.cls is types.FunctionType:
        return True
    definition = trace.classes.definition(seen.cls)
    # An operator is looked up on the class, and never goes through `__getattr__`.
    is_operator = isinstance(node, ast.BinOp | ast.UnaryOp)
    if not definition or (is_dynamic(seen.cls) and not is_operator):
        return False
    return not any(name.startswith("__") for name in _declares_only(trace, definition))


def _declares_only(trace: Trace, definition: ast.ClassDef) -> set[str]:
    """The special or inherited members that a class annotates but gives no value."""
    classes = trace.classes
    return {
        name
        for each in classes.ancestry(definition)
        for name, bindings in trace.source.body_scope[each].bindings.items()
        if classes.is_only_declared(bindings[0])
        and (name.startswith("__") or classes.overridden(bindings[0], name))
    }


def _is_typed_callee(trace: Trace, func: ast.expr, call: Activation) -> bool:
    name = trace.source.imported_name(func)
    if name:
        return name in stdlib.FIXED_RESULT or name in stdlib.RESULT_FROM_ARGUMENTS
    owner = call.seen.get(func.value) if isinstance(func, ast.Attribute) else None
    return bool(owner and stdlib.is_typed(owner.cls))


def _call_shape(
    trace: Trace, node: ast.Call, call: Activation, text: str, *, in_library: bool
) -> Seeds | Reason:
    """The callee, for a call with the wrong number or names of arguments."""
    callee = call.seen.get(node.func)
    if not callee or (in_library and not isinstance(node.func, ast.Subscript)):
        return Reason.RAISED_IN_LIBRARY
    name = trace.source.imported_name(node.func)
    if name and not (_is_typed_callee(trace, node.func, call) and name.rpartition(".")[2] in text):
        return Reason.UNKNOWN_SIGNATURE
    if values.module_name(callee.cls) == "functools" or "<lambda>" in text:
        return Reason.UNKNOWN_SIGNATURE
    if (
        (cls := values.as_class(callee.kept))
        and not name
        and not trace.classes.is_user_defined(cls)
    ):
        return Reason.UNKNOWN_SIGNATURE
    if cls and _has_callable_object_as_constructor(cls):
        return Reason.UNKNOWN_SIGNATURE
    if cls and _may_be_subclass(trace, node.func, cls):
        return Reason.INDIRECT_CONSTRUCTOR
    declared = trace.declared(node.func, call)
    if cls and declared and declared.kind == "type":
        # A subclass is free to have another constructor.
        promised = [each.target for each in declared.args[0].members()]
        if trace.classes.definition(cls) not in promised:
            return Reason.INDIRECT_CONSTRUCTOR
    wrapped = not callable(callee.kept) and not trace.classes.definition(callee.cls)
    if wrapped and f"{getattr(node.func, 'attr', name.rpartition('.')[2])}" not in text:
        return Reason.UNKNOWN_SIGNATURE
    if not _has_countable_arguments(trace, node, declared):
        return Reason.UNPACKED_ARGUMENTS
    through_variable = bool(trace.annotations_of(node.func, call))
    return [(node.func, through_variable or _has_other_signatures(trace, node.func, call))]


def _has_countable_arguments(trace: Trace, node: ast.Call, callee: TypeForm | None) -> bool:
    """Whether checkers must hold what a call unpacks against the callee's parameters.

    They must for `*args: P.args, **kwargs: P.kwargs`, and for `*args: *Ts` if the callee takes
    `*Ts` too. For any other callee they assume that a tuple of unknown length fits.
    """
    spread = spread_arguments(node)
    if not all(map(trace.is_variadic, spread)):
        return False
    has_keywords = any(each.arg is None for each in node.keywords)
    return not spread or has_keywords or (callee is not None and callee.contains("variadic"))


def _has_callable_object_as_constructor(cls: type) -> bool:
    """Whether `__init__` is an instance with `__call__`, which checkers bind in different ways."""
    maker = values.class_member(cls, "__init__")
    return values.module_name(type(maker)) == "__main__"


def _may_be_subclass(trace: Trace, func: ast.expr, cls: type) -> bool:
    """Whether `cls(...)` or `type(value)(...)` called a subclass that has its own constructor."""
    definitions = trace.classes.definitions(cls)
    if isinstance(func, ast.Call) or (isinstance(func, ast.Attribute) and func.attr == "__class__"):
        return len(definitions) > 1
    method = trace.source.scope[func].owner.node
    receiver = trace.source.receiver(method) if isinstance(method, Function) else None
    if not receiver or getattr(func, "id", None) != receiver.arg:
        return False
    return definitions[:1] != [trace.source.enclosing_class(method)]


def _has_other_signatures(trace: Trace, func: ast.expr, call: Activation) -> bool:
    if not isinstance(func, ast.Attribute) or not (owner := call.seen.get(func.value)):
        return False
    own = trace.classes.inherited_members(owner.cls, func.attr)
    return len({*own, *trace.classes.protocol_members(func.attr)}) > 1


def _add_definitions(trace: Trace, fault: Fault, text: str) -> None:
    """Adds the members whose declarations a checker may flag in place of the use."""
    shape = cpython_messages.CALL_SHAPE.search(text)
    quoted = repr(text) if fault.key == "KeyError" else text
    node, call = fault.place
    if isinstance(node, ast.ClassDef) or isinstance(trace.source.parent[node], ast.ClassDef):
        definition = trace.source.statement(node)
        if isinstance(definition, ast.ClassDef):
            fields = [each for each in definition.body if isinstance(each, ast.AnnAssign)]
            fault.related += fields
            fault.blame += fields if "default" in text else []
    for operand in _operands(trace, node):
        seen = call.seen.get(operand)
        cls = (values.as_class(seen.kept) or seen.cls) if seen else object
        for definition in trace.classes.definitions(cls):
            for name, bindings in trace.source.body_scope[definition].bindings.items():
                used = name == getattr(node, "attr", None) or f"'{name}'" in quoted
                if used or name.startswith("__"):
                    fault.related += bindings
            if shape:
                fault.related += [e for e in definition.body if isinstance(e, ast.AnnAssign)]
    func = getattr(node, "func", None)
    if shape and isinstance(func, ast.Attribute) and (owner := call.seen.get(func.value)):
        for member in trace.classes.inherited_members(owner.cls, func.attr)[:1]:
            if isinstance(member, Function) and trace.classes.overridden(member, func.attr):
                fault.blame.append(member)
        others = trace.classes.inherited_members(owner.cls, func.attr)
        if _was_renamed(others, trace.classes.protocol_members(func.attr), text):
            fault.risk = Reason.RENAMED_PARAMETER
            fault.blame.reverse()


def _was_renamed(members: list[ast.AST], promised: list[ast.AST], message: str) -> bool:
    """Whether a method lacks a keyword only because it has another name for that position."""
    if "unexpected keyword" not in message or not members or not isinstance(members[0], Function):
        return False
    taken = len(members[0].args.posonlyargs + members[0].args.args)
    return any(
        f"argument '{each.arg}'" in message
        for base in members[1:] + promised
        if isinstance(base, Function)
        for each in (base.args.posonlyargs + base.args.args)[:taken]
    )
