"""Checks the values that enter and leave the program's functions."""

import ast
import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .. import values
from ..membership import Fit
from ..reasons import Reason, Withheld
from ..slicing.holes import is_called_through_base
from ..static.annotations import ANY, TypeForm
from ..static.source import Function, Scope, arguments, is_stub, line, parameters, spread_arguments
from ..trace import Activation, ContractCheck, Fault, FaultKey, Place
from .contracts import Contracts

_CALLED_WITH_ANYTHING = (
    "__eq__",
    "__ne__",
    "__get__",
    "__class_getitem__",
    "__missing__",
    "__setattr__",
    "__delattr__",
    "__getattribute__",
)
_GENERATORS = ("Generator", "Iterator", "Iterable", "AsyncGenerator", "AsyncIterator")


class Signatures:
    def __init__(self, contracts: Contracts) -> None:
        self.contracts = contracts
        self.trace = contracts.trace
        self.source = contracts.trace.source
        self._overloads_by_name: dict[tuple[str, Scope], list[Function]] = {}

    def entered(self, call: Activation, function: Function, local: Mapping[str, Any]) -> None:
        receiver = self.source.receiver(function)
        taken = [each for each in parameters(function) if each.arg in local]
        open_choices: dict[object, TypeForm] = {}
        for each in taken:
            if each.annotation and each is not receiver:
                form = self.trace.forms.of(each.annotation)
                if each not in (function.args.vararg, function.args.kwarg):
                    form = self._constrained(form, local[each.arg], open_choices)
                self._argument(call, function, each, form, local[each.arg])
        tested = next((each for each in taken if each is not receiver), None)
        returns = self.trace.forms.of(function.returns)
        if returns.kind in ("guard", "is") and tested:
            call.held[function] = self.trace.membership.fits(local[tested.arg], returns.args[0])
        for overload in self._overloads(function):
            if self._may_match(overload, function, local):
                call.promised.append(self.trace.forms.of(overload.returns))
            call.broke_promise = not call.promised

    def _constrained(
        self, form: TypeForm, value: object, choices: dict[object, TypeForm]
    ) -> TypeForm:
        """A constrained type variable must stand for one constraint throughout a call."""
        if form.kind != "variable" or len(form.args) < 2:
            return form
        form = choices.get(form.target, form)
        left = tuple(each for each in form.args if self.trace.membership.fits(value, each))
        choices[form.target] = replace(form, args=left or form.args)
        return form

    def _may_match(self, overload: Function, function: Function, local: Mapping[str, Any]) -> bool:
        actual = function.args.posonlyargs + function.args.args
        names = {each.arg for each in actual + function.args.kwonlyargs}
        for position, each in enumerate(overload.args.posonlyargs + overload.args.args):
            name = actual[position].arg if position < len(actual) else each.arg
            form = self.trace.forms.of(each.annotation)
            if name in names and name in local and position < len(actual):
                defaulted = position >= len(actual) - len(function.args.defaults)
                if not defaulted and self.trace.membership.fits(local[name], form) is Fit.NO:
                    return False
        return True

    def _argument(
        self, call: Activation, function: Function, node: ast.arg, form: TypeForm, value: Any
    ) -> None:
        held = [value]
        if node is function.args.vararg:
            spliced = form.kind == "tuple" and form.target
            form = (
                form if spliced else TypeForm("tuple", None, (TypeForm("repeat", None, (form,)),))
            )
            held = list(value)
        elif node is function.args.kwarg:
            unpacked = form.kind == "variadic" and form.args
            form = form.args[0] if unpacked else TypeForm("class", dict, (ANY, form))
            held = list(value.values())
        fit = self.trace.membership.fits(value, form)
        call.checks[node] = ContractCheck(fit, form)
        caller, default = call.caller, _default(function, node)
        given: list[ast.expr] = []
        spread = False
        if caller and call.direct and isinstance(caller.node, ast.Call):
            identities, seen = set(map(id, held)), caller.call.seen
            passed = arguments(caller.node)
            given = [e for e in passed if e in seen and seen[e].identity in identities]
            spread = bool(spread_arguments(caller.node))
            several = node in (function.args.vararg, function.args.kwarg)
            call.given[node] = passed if spread and (several or not given) else given
        if fit is Fit.YES and caller and given and held[0] is value:
            self.contracts.accept(caller.node, value, form)
        if fit is not Fit.NO:
            return
        assert node.annotation
        stars = {function.args.vararg: "*", function.args.kwarg: "**"}.get(node, "")
        subject = f"Parameter `{stars}{node.arg}` of `{function.name}`"
        place = caller or Place(function, call)
        fault = self.contracts.violation("argument", subject, value, form, node.annotation, place)
        fault.related.append(function)
        deep = self.contracts.is_deep(value, form) or len(held) != 1 or held[0] is not value
        if caller and call.direct and default and not given and not spread:
            outer = self.trace.activation_of(function, call)
            fault.place, fault.blame = Place(default, outer), [function]
            fault.seeds = [(fault.place, deep)]
        elif caller and call.direct and isinstance(caller.node, ast.Call):
            fault.seeds = [(Place(each, caller.call), deep) for each in call.given[node]]
            fault.seeds.append((Place(caller.node.func, caller.call), self._is_indirect(call)))
            if form.kind == "variable" and len(self.trace.forms.of(node.annotation).args) > 1:
                fault.seeds += [
                    (Place(each, caller.call), False) for each in arguments(caller.node)
                ]
            fault.withheld = None if call.given[node] else Reason.LIBRARY_ARGUMENT
            self._blame_override(fault, function, node, value)
            fault.risk = self._self_parameter(caller, function, node)
        elif caller:
            parts = ast.iter_child_nodes(caller.node)
            fault.seeds = [(Place(p, caller.call), True) for p in parts if isinstance(p, ast.expr)]
            fault.latent = not isinstance(caller.node, ast.Subscript | ast.Attribute)
            if not fault.seeds or function.name in _CALLED_WITH_ANYTHING:
                fault.withheld = Reason.LIBRARY_ARGUMENT
            if isinstance(statement := self.source.parent.get(caller.node), ast.Assign):
                fault.seeds.append((Place(statement.value, caller.call), deep))
        else:
            fault.withheld = Reason.LIBRARY_ARGUMENT
        if self._suits_an_overload(function, node, value):
            fault.withheld = Reason.OVERLOAD_IMPLEMENTATION
        self.contracts.record(call, node, fault, form)

    def _suits_an_overload(self, function: Function, node: ast.arg, value: object) -> bool:
        """Whether some overload may take the value, for the parameter of that name or position."""
        position = parameters(function).index(node)
        if node in (function.args.vararg, function.args.kwarg):
            return False
        return any(
            self.trace.membership.fits(value, self.trace.forms.of(each.annotation)) is not Fit.NO
            for overload in self._overloads(function)
            for index, each in enumerate(parameters(overload))
            if each.arg == node.arg or (index == position and each not in overload.args.kwonlyargs)
        )

    def _overloads(self, function: Function) -> list[Function]:
        key = (function.name, self.source.scope[function])
        if key not in self._overloads_by_name:
            self._overloads_by_name[key] = [
                each
                for each in self.source.bindings(*key)
                if isinstance(each, Function) and "typing.overload" in self.source.decorators(each)
            ]
        return self._overloads_by_name[key]

    def _self_parameter(self, caller: Place, function: Function, node: ast.arg) -> Reason | None:
        """The risk in a call through a base class or a protocol whose parameter is `Self`."""
        classes, position = self.trace.classes, parameters(function).index(node)
        owner = self.source.enclosing_class(function)
        if not owner or not is_called_through_base(self.trace, caller, owner):
            return None
        others = classes.overridden(function, function.name) + classes.protocol_members(
            function.name
        )
        for other in others:
            taken = (
                parameters(other)[position : position + 1] if isinstance(other, Function) else []
            )
            forms = (m for each in taken for m in self.trace.forms.of(each.annotation).members())
            if any(form.kind == "variable" and form.target == "Self" for form in forms):
                return Reason.SELF_PARAMETER
        return None

    def _is_indirect(self, call: Activation) -> bool:
        """Whether checkers may know the callee by another signature than its own."""
        assert call.caller
        node, outer = call.caller
        assert isinstance(node, ast.Call)
        function = call.scope.node
        if isinstance(node.func, ast.Attribute):
            others = self.trace.classes.protocol_members(node.func.attr)
            others += self.trace.classes.overridden(function, node.func.attr)
            return bool(others or self.trace.annotations_of(node.func, outer)) or (
                node.func.attr != getattr(function, "name", "")
                or self._has_class_variables(function)
            )
        named = self.trace.forms.definition(node.func, self.source.scope[node])
        return not (named is function or isinstance(named, ast.ClassDef))

    def _has_class_variables(self, function: ast.AST) -> bool:
        owner = self.source.enclosing_class(function)
        return bool(owner and self.trace.forms.type_parameters(owner))

    def _blame_override(self, fault: Fault, function: Function, node: ast.arg, value: Any) -> None:
        position = parameters(function).index(node)
        for base in self.trace.classes.overridden(function, function.name):
            fault.related.append(base)
            if isinstance(base, Function) and position < len(parameters(base)):
                form = self.trace.forms.of(parameters(base)[position].annotation)
                if self.trace.membership.fits(value, form) is Fit.YES:
                    fault.blame.insert(0, function)
            fault.blame.append(function)

    def returned(self, call: Activation, at: ast.AST | None, value: object, flags: int) -> None:
        function = call.scope.node
        if not isinstance(function, Function):
            return
        statement = self.source.statement(at) if at else None
        result = statement.value if isinstance(statement, ast.Return) else None
        if result and result not in call.results:
            call.results.append(result)
        form = self.trace.forms.of(function.returns)
        if flags & (inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR):
            if len(form.args) == 3 and result and _is_generator(form):
                self._result(call, "return", statement, value, form.args[2])
            return
        if form.kind in ("guard", "is"):
            truth = call.held.pop(function, Fit.UNKNOWN)
            honest = truth is Fit.YES if value is True else form.kind == "guard" or truth is Fit.NO
            call.broke_promise = call.broke_promise or not honest
        fits = self.trace.membership.fits
        if any(fits(value, promise) is not Fit.YES for promise in call.promised):
            call.broke_promise = True
        if call.broke_promise:
            self.trace.promise_breakers.add(function)
        if not function.returns:
            return
        explicit = statement if isinstance(statement, ast.Return) else None
        fit = self._result(call, "return", explicit, value, form)
        call.checks.setdefault(function, ContractCheck(fit, form))
        if call.caller and (call.broke_promise or fit is Fit.NO):
            call.caller.call.broken_callees[call.caller.node] = call
        if call.caller and any(each.kind == "never" for each in (form, *call.promised)):
            after = Withheld(Reason.DECLARED_UNREACHABLE, line(call.caller.node))
            call.caller.call.unreachable = after
        if fit is not Fit.NO and not is_stub(function):
            self.contracts.check_override(call, function, function.name, value, form)

    def yielded(self, call: Activation, node: ast.Yield | ast.YieldFrom, value: object) -> None:
        form = self.trace.forms.of(getattr(call.scope.node, "returns", None))
        if node.value and node.value not in call.results:
            call.results.append(node.value)
        if _is_generator(form):
            self._result(call, "yield", node, value, form.args[0])

    def _result(
        self, call: Activation, key: FaultKey, at: ast.AST | None, value: object, form: TypeForm
    ) -> Fit:
        function = call.scope.node
        assert isinstance(function, Function)
        fit = self.trace.membership.fits(value, form)
        if fit is Fit.YES and at:
            self.contracts.accept(at, value, form)
        if fit is not Fit.NO or not function.returns:
            return fit
        subject = f"The result of `{function.name}`"
        place = Place(at or function.body[-1], call)
        fault = self.contracts.violation(
            key, subject, value, form, function.returns, place, f"it {key}ed"
        )
        if result := getattr(at, "value", None):
            fault.seeds = [
                (
                    Place(result, call),
                    isinstance(at, ast.YieldFrom) or self.contracts.is_deep(value, form),
                )
            ]
        if at is None:
            self._fell_off(fault, call, function)
        self.contracts.record(call, function, fault, form)
        return fit

    def _fell_off(self, fault: Fault, call: Activation, function: Function) -> None:
        """Checkers report a missing `return` on the signature, or on the last statement."""
        fault.kind, fault.key, fault.blame = "contract", "missing-return", [function]
        fault.message = (
            f"`{function.name}` on line {line(function)} ran off its end and returned None, "
            "which its annotation excludes."
        )
        tests = [each for each in call.scope.guards if self.trace.has_run(each, call)]
        fault.tests = tests
        fault.seeds = [
            (Place(part, call), False)
            for test in tests
            for part in ast.walk(test)
            if isinstance(part, ast.Name) and not callable(getattr(call.seen.get(part), "kept", 0))
        ]
        ran = [each for each in ast.walk(function) if isinstance(each, ast.stmt)]
        ran = [each for each in ran if each is not function and self.trace.has_run(each, call)]
        fault.related += ran
        swallows = any(isinstance(each, ast.With | ast.AsyncWith) for each in ran)
        broken = any(
            check.fault or callee.broke_promise
            for made in call.callees.values()
            for callee in made.values()
            for check in callee.checks.values()
        )
        if is_stub(function):
            fault.withheld = Reason.STUB_BODY
        elif swallows or broken:
            fault.withheld = Reason.MAY_NOT_FALL_THROUGH


def _is_generator(form: TypeForm) -> bool:
    cls = values.as_class(form.target)
    return bool(cls and form.args and values.class_name(cls) in _GENERATORS)


def _default(function: Function, node: ast.arg) -> ast.expr | None:
    given = function.args
    positional = reversed(given.posonlyargs + given.args)
    defaults: dict[ast.arg, ast.expr | None] = dict(
        zip(positional, reversed(given.defaults), strict=False)
    )
    defaults.update(zip(given.kwonlyargs, given.kw_defaults, strict=True))
    return defaults.get(node)
