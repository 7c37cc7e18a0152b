"""Checks values as they are stored under an annotation."""

import ast
import dataclasses
import enum
import types

from .. import values
from ..membership import Fit
from ..reasons import Reason
from ..report.witnesses import WitnessLog
from ..static.annotations import TypeForm
from ..static.source import Function, arguments, line, span
from ..trace import Activation, ContractCheck, Fault, FaultKey, Place, SeenValue, Trace, Write


class Contracts:
    def __init__(self, trace: Trace, log: WitnessLog) -> None:
        self.trace = trace
        self.source = trace.source
        self.log = log
        self.accepted: dict[tuple[ast.AST, int, TypeForm], type] = {}
        """The classes of the values that met each annotation, by where they crossed it."""

    def accept(self, node: ast.AST, value: object, form: TypeForm) -> None:
        if form.kind in ("class", "union"):
            self.accepted[node, id(type(value)), form] = type(value)

    def is_deep(self, value: object, form: TypeForm) -> bool:
        """Whether it is the value's contents that do not fit, not its class."""
        return self.trace.membership.fits(value, form, depth=0) is not Fit.NO

    def violation(
        self,
        key: FaultKey,
        subject: str,
        value: object,
        form: TypeForm,
        annotation: ast.AST,
        place: Place,
        verb: str = "got",
    ) -> Fault:
        message = (
            f"{subject} is declared `{ast.unparse(annotation)}`, "
            f"but {verb} {values.show(value)} on line {line(place.node)}."
        )
        fault = Fault("contract", key, message, place, [place.node], [], [annotation])
        if form.kind == "never" and key in ("argument", "assignment"):
            fault.kind, fault.key = "impossible", "assert_never"
        return fault

    def record(self, call: Activation, node: ast.AST, fault: Fault, form: TypeForm) -> None:
        call.checks[node] = ContractCheck(Fit.NO, form, fault)
        if self.trace.is_driver(fault.place.node):
            # The generated call was not well typed after all.
            self.trace.distrust(Reason.EARLIER_FAULT, line(fault.place.node))
        self.log.report(fault)

    def _check(
        self,
        key: FaultKey,
        place: Place,
        value: object,
        declared: tuple[TypeForm, ast.AST],
        seeds: list[tuple[ast.AST, bool]],
        subject: str = "",
    ) -> Fit:
        """Tests a value against its declared type, and reports it if it does not fit.

        `seeds` are the expressions to follow back. One that is paired with `True` has its elements
        followed too; the others only when it is the value's elements that do not fit.
        """
        (node, call), (form, annotation) = place, declared
        fit = self.trace.membership.fits(value, form)
        call.checks[node] = ContractCheck(fit, form)
        if fit is Fit.YES:
            self.accept(node, value, form)
        if fit is Fit.NO:
            subject = subject or f"`{ast.unparse(node)}`"
            fault = self.violation(key, subject, value, form, annotation, place)
            deep = self.is_deep(value, form)
            fault.seeds = [(Place(seed, call), always or deep) for seed, always in seeds]
            self.record(call, node, fault, form)
        return fit

    def name_stored(self, target: ast.Name, value: object, call: Activation) -> None:
        own = self.source.annotation(target)
        annotations = [own] if own else self.trace.annotations_of(target, call)
        if len(annotations) != 1 or (
            isinstance(call.scope.node, ast.ClassDef) and _is_descriptor_or_field(value)
        ):
            return
        statement = self.source.statement(target)
        if isinstance(self.source.parent[target], ast.NamedExpr):
            statement = self.source.parent[target]
        if not own and not self._governs(annotations[0], target):
            return
        whole = (
            getattr(statement, "value", None) if self.source.parent[target] is statement else None
        )
        seeds: list[tuple[ast.AST, bool]] = [(whole or target, False)]
        if isinstance(statement, ast.AugAssign):
            seeds.append((target, False))
        form = self.trace.forms.of(annotations[0])
        if own and self.source.imported_name(own) == "typing.TypeAlias":
            return
        place = Place(target, call)
        if self._check("assignment", place, value, (form, annotations[0]), seeds) and own:
            self.check_override(call, target, target.id, value, form)

    def _governs(self, annotation: ast.expr, target: ast.Name) -> bool:
        """Whether every path to an assignment has passed the declaration."""
        declaration = self.source.statement(annotation)
        if not isinstance(declaration, ast.AnnAssign):
            return True
        block = self.source.block[declaration]
        return any(
            isinstance(each, ast.stmt)
            and self.source.block[each] == block
            and span(each) >= span(declaration)
            for each in self.source.ancestors(target)
        )

    def attribute_stored(
        self, target: ast.Attribute, owner: object, value: object, given: ast.expr, call: Activation
    ) -> None:
        cls = values.as_class(owner) or type(owner)
        member = values.class_member(cls, target.attr)
        custom = type(values.class_member(cls, "__setattr__")) is types.FunctionType
        if custom or (
            _is_descriptor_or_field(member) and type(member) is not types.MemberDescriptorType
        ):
            return
        annotations = self.trace.annotations_of(target, call)
        protocols = self.trace.classes.protocol_members(target.attr)
        wider = annotations + [a for each in protocols if (a := self.source.annotation(each))]
        forms = map(self.trace.forms.of, annotations)
        if not annotations or any(map(self.trace.classes.is_descriptor, forms)):
            return
        # The owner may be known by any of its bases, so the widest declaration counts.
        widest = max(wider, key=lambda a: self.trace.membership.fits(value, self.trace.forms.of(a)))
        declared = (self.trace.forms.of(widest), widest)
        seeds: list[tuple[ast.AST, bool]] = [(given, False), (target.value, False)]
        self._check("attribute", Place(target, call), value, declared, seeds)

    def item_stored(
        self, node: ast.expr, holder: ast.expr, value: object, given: ast.expr, call: Activation
    ) -> None:
        """`holder[key] = value`, or a call that adds one element to `holder`."""
        declared = self.trace.declared(holder, call)
        annotations = self.trace.annotations_of(holder, call)
        if not declared or not annotations:
            return
        key = getattr(node, "slice", None)
        keys = self.trace.classes.keys(declared)
        item: tuple[TypeForm, ast.AST]
        if keys and isinstance(key, ast.Constant) and type(key.value) is str and key.value in keys:
            item = (keys[key.value].form, keys[key.value].node.annotation)
            subject = f"`{ast.unparse(node)}`"
        elif values.is_one_of(declared.target, values.MUTABLE) and not isinstance(key, ast.Slice):
            index = call.seen.get(key) if key else None
            if index and index.cls is slice:
                return
            item = (declared.args[-1], annotations[0])
            subject = f"`{ast.unparse(holder)}`"
        else:
            return
        self._check(
            "item", Place(node, call), value, item, [(given, False), (holder, False)], subject
        )

    def constructed(
        self, node: ast.Call, instance: object, made: SeenValue, call: Activation
    ) -> None:
        """Checks the fields of a new dataclass or named tuple, which has no `__init__` to watch."""
        definitions = self.trace.classes.definitions(made.cls)
        if not definitions or any(
            name in self.source.body_scope[each].bindings
            for each in definitions
            for name in ("__init__", "__new__", "__setattr__")
        ):
            return
        fields = values.class_member(made.cls, "__dataclass_fields__")
        if type(fields) is not dict:
            if not any(map(self.trace.classes.is_named_tuple, definitions)):
                return
            fields = values.class_member(made.cls, "_fields")
        for name in fields:
            value = values.stored_attribute(instance, name)
            given = [
                each
                for each in arguments(node)
                if each in call.seen and call.seen[each].identity == id(value)
            ]
            members = self.trace.classes.inherited_members(made.cls, name)
            annotation = next(filter(None, map(self.source.annotation, members)), None)
            if not annotation or self.trace.writes_to(made, name):
                continue
            spread = [each for each in arguments(node) if each not in call.seen]
            spread += [each.value for each in node.keywords if each.arg is None]
            write = Write(Place((given or [node])[0], call), None, given or spread, made.step)
            self.trace.record_write(made, name, write)
            if given and not _is_descriptor_or_field(
                values.class_member(made.cls, name), slots=False
            ):
                seeds: list[tuple[ast.AST, bool]] = [(each, False) for each in (*given, node.func)]
                subject = f"Field `{name}` of `{values.class_name(made.cls)}`"
                declared = (self.trace.forms.of(annotation), annotation)
                self._check("field", Place(given[0], call), value, declared, seeds, subject)

    def asserted(self, node: ast.Call, value: object, call: Activation) -> None:
        # After `check = assert_type`, a checker may take `check` for an ordinary function.
        if self.source.imported_name(node.func) != "typing.assert_type":
            return
        declared = (self.trace.forms.of(node.args[1]), node.args[1])
        subject = f"By assert_type, `{ast.unparse(node.args[0])}`"
        seeds: list[tuple[ast.AST, bool]] = [(node.args[0], False)]
        self._check("assert_type", Place(node, call), value, declared, seeds, subject)

    def check_override(
        self, call: Activation, member: Function | ast.Name, name: str, value: object, own: TypeForm
    ) -> None:
        """A value that suits a member's own annotation must suit the base class's too."""
        if own.contains("any", "variable") or call.promised:
            return
        for base in self.trace.classes.overridden(member, name):
            annotation = (
                base.returns if isinstance(base, Function) else self.source.annotation(base)
            )
            if not annotation or not self._is_same_kind(member, base):
                continue
            form = self.trace.forms.of(annotation)
            if self.trace.membership.fits(value, form) is Fit.NO:
                outer = self.trace.activation_of(member, call)
                subject = f"On line {line(base)}, the base class's `{name}`"
                place = Place(member, outer)
                fault = self.violation(
                    "override", subject, value, form, annotation, place, "the override gave"
                )
                owner = self.source.enclosing_class(member)
                assert owner
                fault.related += [base, owner, *self.trace.classes.members(owner, name)]
                fault.seeds = [(Place(each, outer), False) for each in (member, base, owner)]
                self.record(call, member, fault, form)
                return

    def _is_same_kind(self, member: ast.AST, base: ast.AST) -> bool:
        if not isinstance(member, Function) or not isinstance(base, Function):
            return not isinstance(member, Function) and not isinstance(base, Function)
        marks = [set(self.source.decorators(each)) for each in (member, base)]
        if any("typing.overload" in each or "" in each for each in marks):
            return False
        same_access = ("builtins.property" in marks[0]) == ("builtins.property" in marks[1])
        return same_access and type(member) is type(base)


def _is_descriptor_or_field(value: object, *, slots: bool = True) -> bool:
    """Whether a class attribute is a descriptor, a dataclass `field()` or an enum `auto()`."""
    cls = type(value)
    if not slots and values.class_name(cls) in ("member_descriptor", "_tuplegetter"):
        return False
    return values.inherits(cls, dataclasses.Field, enum.auto) or any(
        values.has_member(cls, name) for name in ("__get__", "__set__")
    )
