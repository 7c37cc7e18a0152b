"""Notes each value that an expression gives, and what it means for the statement around it."""

import ast
import types
import typing
from typing import Any

from .. import values
from ..faults.contracts import Contracts
from ..faults.signatures import Signatures
from ..reasons import Reason
from ..report.reveals import Reveals
from ..report.successes import Successes
from ..report.witnesses import WitnessLog
from ..static import stdlib
from ..trace import Activation, Place, SeenValue, Trace, Write
from . import addresses

_REVEALERS = ("builtins.reveal_type", "typing.reveal_type", "typing.assert_type")
_SUSPENDED: dict[type, str] = {
    types.GeneratorType: "gi_frame",
    types.CoroutineType: "cr_frame",
    types.AsyncGeneratorType: "ag_frame",
}


class ExpressionRecorder:
    def __init__(self, trace: Trace, log: WitnessLog, *, records_facts: bool) -> None:
        self.trace = trace
        self.source = trace.source
        self.contracts = Contracts(trace, log)
        self.signatures = Signatures(self.contracts)
        self.reveals = Reveals(trace, log.emit)
        self.successes = Successes(trace)
        self.records_facts = records_facts
        """Whether to describe revealed values and the operations that worked."""
        self.origins: dict[int, Place] = {}
        """Where each generator or coroutine that has yet to start was made, by its frame."""

    def record(self, node: ast.expr, value: object, call: Activation) -> None:
        self.trace.step += 1
        parent = self.source.parent[node]
        compared = isinstance(parent, (ast.Compare, ast.Match)) or (
            isinstance(parent, ast.Tuple) and isinstance(self.source.parent[parent], ast.Match)
        )
        seen = call.seen[node] = _summary(value, self.trace.step, with_parts=compared)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            if isinstance(parent, ast.AugAssign) and values.inherits(seen.cls, *values.MUTABLE):
                write = Write(Place(parent, call), node, [parent.value], seen.step)
                self.trace.record_write(seen, "", write)
            self.contracts.name_stored(node, value, call)
            return
        if values.inherits(seen.cls, set, frozenset) and addresses.exposes_set_order(
            self.source, node, value
        ):
            self.trace.distrust(Reason.ADDRESS_DEPENDENT, node.lineno)
        if self.records_facts:
            self.successes.note(node, parent, call)
        if isinstance(node, ast.Call):
            self._after_call(node, value, seen, call)
        elif isinstance(node, ast.NamedExpr):
            self.contracts.name_stored(node.target, value, call)
        elif isinstance(node, ast.Attribute) and node.attr == "__dict__":
            self._note_dynamic_change(node.value, call)
        if isinstance(parent, ast.Call):
            self._before_call(parent, node, value, call)
        elif isinstance(parent, (ast.Attribute, ast.Subscript)):
            if node is parent.value and not isinstance(parent.ctx, ast.Load):
                self._store(parent, value, seen, call)
        elif isinstance(parent, (ast.Assign, ast.AnnAssign)):
            for target in parent.targets if isinstance(parent, ast.Assign) else [parent.target]:
                if isinstance(target, ast.Attribute | ast.Subscript):
                    call.held[target] = value
        elif isinstance(parent, ast.Yield):
            self.signatures.yielded(call, parent, value)

    def _note_dynamic_change(self, node: ast.expr, call: Activation) -> None:
        if seen := call.seen.get(node):
            self.trace.changed_dynamically.add(seen.identity)
            if values.inherits(seen.cls, type, types.ModuleType):
                self.trace.distrust(Reason.NAMESPACE_REWRITTEN, node.lineno)

    def _store(
        self,
        target: ast.Attribute | ast.Subscript,
        owner: object,
        seen: SeenValue,
        call: Activation,
    ) -> None:
        statement = self.source.statement(target)
        given = getattr(statement, "value", None) or getattr(statement, "iter", None)
        name = target.attr if isinstance(target, ast.Attribute) else ""
        write = Write(Place(target, call), target.value, [given] if given else [], seen.step)
        if name == "__class__" or seen.cls is types.ModuleType:
            self._note_dynamic_change(target.value, call)
        value = call.held.pop(target, values.MISSING)
        if given and value is not values.MISSING:
            if isinstance(target, ast.Attribute):
                self.contracts.attribute_stored(target, owner, value, given, call)
            else:
                self.contracts.item_stored(target, target.value, value, given, call)
        call.stores[self.source.text_of(target)] = write
        self.trace.record_write(seen, name, write)

    def _before_call(self, node: ast.Call, part: ast.expr, value: object, call: Activation) -> None:
        func = node.func
        if part is func:
            call.callees.pop(node, None)
            if self.source.imported_name(func) in stdlib.REWRITES_NAMES:
                self.trace.distrust(Reason.NAMESPACE_REWRITTEN, node.lineno)
        holder = call.seen.get(func.value) if isinstance(func, ast.Attribute) else None
        name = func.attr if isinstance(func, ast.Attribute) else getattr(func, "id", "")
        if holder and name in stdlib.MUTATORS and values.inherits(holder.cls, *values.MUTABLE):
            assert isinstance(func, ast.Attribute)
            if name in ("append", "add", "appendleft") and node.args == [part]:
                self.contracts.item_stored(node, func.value, value, part, call)
            if part is (node.args[-1] if node.args else func):
                given = [*node.args, *(each.value for each in node.keywords)]
                write = Write(Place(node, call), func.value, given, self.trace.step)
                self.trace.record_write(holder, "", write)
        if not node.args or part is not node.args[0]:
            return
        if values.inherits(type(value), *values.MUTABLE) and stdlib.may_change(
            self.source.imported_name(func)
        ):
            write = Write(Place(node, call), part, node.args[1:], self.trace.step)
            self.trace.record_write(call.seen[part], "", write)
        callee = call.seen[func].kept if func in call.seen else None
        if (
            self.records_facts
            and name.endswith("_type")
            and self.source.imported_name(func) in _REVEALERS
        ):
            self.reveals.note(node, value, call)
        if callee is typing.assert_never:
            call.held[node] = values.show(value)
        elif callee is typing.assert_type and len(node.args) == 2:
            self.contracts.asserted(node, value, call)
        elif values.is_one_of(callee, (setattr, delattr, vars)) or name == "__setattr__":
            self._note_dynamic_change(part, call)

    def _after_call(self, node: ast.Call, value: Any, seen: SeenValue, call: Activation) -> None:
        if seen.cls is int and addresses.exposes_address(self.source, node):
            self.trace.distrust(Reason.ADDRESS_DEPENDENT, node.lineno)
        elif values.is_one_of(seen.cls, _SUSPENDED):
            frame = getattr(value, _SUSPENDED[seen.cls])
            place = Place(node, call)
            if frame and not call.called_at(node) and is_direct(place, frame.f_code):
                self.origins[id(frame)] = place
        elif (callee := call.seen.get(node.func)) and callee.kept is seen.cls:
            self.trace.forget_writes(seen, before=callee.step)
            self.contracts.constructed(node, value, seen, call)


def _summary(value: Any, step: int, *, with_parts: bool) -> SeenValue:
    cls = type(value)
    kept = values.scalar(value)
    if kept is not values.MISSING:
        return SeenValue(cls, id(value), kept, step)
    parts: tuple[tuple[type, object], ...] = ()
    if cls is types.MethodType:
        kept = value.__func__ if type(value.__func__) is types.FunctionType else values.MISSING
    elif cls is types.FunctionType or values.inherits(cls, type):
        kept = value
    elif cls is types.BuiltinFunctionType:
        kept = value if type(value.__self__) is types.ModuleType else values.MISSING
    elif values.class_name(cls) == "_GenericAlias":
        kept = value.__origin__ if values.as_class(value.__origin__) else values.MISSING
    elif with_parts:
        parts = tuple((type(each), values.scalar(each)) for each in values.contents(value))
    is_empty = values.is_one_of(cls, (tuple, list, set, frozenset, dict)) and not value
    return SeenValue(cls, id(value), kept, step, parts, is_empty)


def is_direct(caller: Place, code: types.CodeType) -> bool:
    callee = caller.call.seen.get(caller.node.func) if isinstance(caller.node, ast.Call) else None
    if not callee:
        return False
    if cls := values.as_class(callee.kept):
        members = [values.class_member(cls, name) for name in ("__init__", "__new__")]
    else:
        members = [callee.kept, values.class_member(callee.cls, "__call__")]
    functions = [m.__func__ if type(m) is staticmethod else m for m in members]
    return any(type(each) is types.FunctionType and each.__code__ is code for each in functions)
