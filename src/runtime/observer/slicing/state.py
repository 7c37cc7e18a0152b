"""A backward slice of a run: what led to a fault, and whether checkers could see that."""

import ast
import enum
from typing import NamedTuple

from ..membership import Fit
from ..reasons import Reason, Withheld
from ..static.annotations import TypeForm
from ..static.source import Function, line
from ..trace import Activation, Fault, Place, Trace, Write
from . import guards

MAX_WORK = 30_000
"""What one slice may do. A unit is one node, binding, condition or write that it looks at."""
MIN_WORK = 400
"""What a slice may do even after earlier ones have used up the run's share."""

ANSWERED_BY_CHECKERS = frozenset(
    {
        Reason.LIBRARY_RESULT,
        Reason.LIBRARY_VARIABLE,
        Reason.POWER,
        Reason.BARE_GENERIC,
        Reason.NARROWED_TO_BARE_GENERIC,
        Reason.UNANNOTATED_COLLECTION,
        Reason.UNANNOTATED_ATTRIBUTE,
        Reason.HASATTR,
        Reason.DECORATOR,
    }
)
"""The places where a checker either has `Any` or should have the true type. The judge asks which.

For the other reasons a checker may have a wrong type on purpose, as when it ignores a metaclass.
"""


class Role(enum.IntEnum):
    """How a node bears on the fault. A higher role can withhold the witness for more reasons."""

    CAUSE = 0
    """It led to the fault, but the value has since fitted an annotation, so its type is known."""
    GUARD = 1
    """It chose the path that the run took. `Any` is harmless here, but a wrong `cast` is not."""
    VALUE = 2
    """Checkers take the bad value's type from here."""


class Demand(NamedTuple):
    """What the slice needs to know of a node, and in which call."""

    call: Activation
    role: Role
    deep: bool = False
    """Whether the types of the value's contents matter, not only its class."""
    aliased: bool = False
    """Whether this is another name under which the value was changed."""

    def deeply(self) -> "Demand":
        return Demand(self.call, self.role, True, self.aliased)

    def shallowly(self) -> "Demand":
        return Demand(self.call, self.role, False, self.aliased)

    def at_most(self, role: Role) -> "Demand":
        return Demand(self.call, min(self.role, role), self.deep, self.aliased)

    def within(self, call: Activation) -> "Demand":
        return Demand(call, self.role, self.deep, self.aliased)


class Slice:
    """The nodes found so far that led to one fault, and those still to be followed."""

    def __init__(self, trace: Trace, fault: Fault) -> None:
        self.trace = trace
        self.source = trace.source
        self.fault = fault
        self.nodes: set[ast.AST] = set()
        self.unverified: list[ast.AST] = []
        """Where the value passed an annotation that the run could not check."""
        self.tests: dict[Place, None] = {}
        self.reads: dict[Place, None] = {}
        self.withheld: Withheld | None = None
        """The first reason found why a checker could not have known of the fault."""
        self.has_firm_reason = False
        """Whether some reason found would stand even if a checker knew the type of every value."""
        self.current = fault.place.node
        """The node being followed."""
        self.contradicted: ast.AST | None = None
        """A variable or an attribute that held a value which its annotation excludes."""
        self.earlier: Fault | None = None
        """Another fault, of which this one is only a consequence."""
        self.is_too_long = False
        self._work_left = min(MAX_WORK, max(MIN_WORK, trace.slicing_left))
        self.queue: list[tuple[ast.AST, Demand]] = []
        self.visited: set[tuple[ast.AST, Demand]] = set()

    def afford(self, work: int) -> bool:
        """Charges for work about to be done, or gives the slice up as too long."""
        self.is_too_long |= work > self._work_left
        if not self.is_too_long:
            self._work_left -= work
            self.trace.slicing_left -= work
        return not self.is_too_long

    def add(self, node: ast.AST | None, demand: Demand) -> None:
        if node is None or self.trace.is_driver(node) or not self.afford(1):
            return
        if (node, demand) not in self.visited:
            self.visited.add((node, demand))
            self.queue.append((node, demand))

    def withhold(self, reason: Reason, at: ast.AST | None = None) -> None:
        self.withheld = self.withheld or Withheld(reason, line(at or self.current))
        self.has_firm_reason |= reason not in ANSWERED_BY_CHECKERS

    def value_spans(self) -> list[tuple[int, int, int | None, int | None]]:
        """Where the expressions are from which checkers take the bad value's type."""
        kinds = ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp | ast.Await
        spans = {
            (node.lineno, node.col_offset, node.end_lineno, node.end_col_offset)
            for node, demand in self.visited
            if demand.role is Role.VALUE
            and isinstance(node, kinds)
            and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        }
        return sorted(spans, reverse=True)

    def may_be_any(self, demand: Demand, reason: Reason, at: ast.AST | None = None) -> None:
        """Notes that a checker may infer `Any` here. That matters only for the bad value."""
        if demand.role is Role.VALUE:
            self.withhold(reason, at)

    def misleads(self, demand: Demand, reason: Reason, at: ast.AST | None = None) -> None:
        """Notes that a checker may infer a wrong type here. That matters in a guard as well."""
        if demand.role is not Role.CAUSE:
            self.withhold(reason, at)

    def test(self, test: ast.expr, demand: Demand) -> None:
        """Adds a condition, or the subject of a `match` with the cases that were tried."""
        demand = demand.at_most(Role.GUARD).shallowly()
        if demand.role is Role.GUARD:
            self.tests[Place(test, demand.call)] = None
        if self.source.is_static_condition(test):
            self.misleads(demand, Reason.STATIC_CONDITION, test)
        self.add(test, demand)
        for case in guards.cases_tried(self.trace, test, demand.call):
            self.nodes.add(case)
            self.name_types(case.pattern)
            if guards.may_read_unset_attribute(self.trace, case, demand.call.seen.get(test)):
                self.misleads(demand, Reason.UNSET_ATTRIBUTE, case)
            if case.guard:
                self.test(case.guard, demand)

    def name_types(self, annotation: ast.AST) -> None:
        """Adds the definitions of the classes and aliases that an annotation names."""
        for part in ast.walk(annotation):
            text = part.value if isinstance(part, ast.Constant) else getattr(part, "id", None)
            if not isinstance(text, str) or part not in self.source.scope:
                continue
            for name in "".join(c if c.isalnum() or c == "_" else " " for c in text).split():
                for binding in self.source.bindings(name, self.source.scope[part]):
                    self._name_type(binding)

    def _name_type(self, binding: ast.AST) -> None:
        if binding in self.nodes or isinstance(binding, ast.arg | Function):
            return
        self.nodes.add(binding)
        if not isinstance(binding, ast.ClassDef):
            if value := getattr(self.source.parent[binding], "value", None):
                self.name_types(value)
            return
        classes = self.trace.classes
        if classes.is_protocol(binding) or classes.is_typed_dict(binding):
            self.nodes.update(binding.body)
        for base in binding.bases:
            self.name_types(base)

    def write(self, write: Write, demand: Demand) -> None:
        """Adds a change to an object, with the values that it stored."""
        node, call = write.place
        demand = demand.within(call)
        self.nodes.add(node)
        self.check_at(node, demand)
        if reason := guards.why_unchecked(self.source, node):
            self.may_be_any(demand, reason, node)
        for given in write.given:
            holder = self.source.parent[given]
            spread = isinstance(holder, ast.keyword) and holder.arg is None
            self.add(given, demand.deeply() if spread else demand)
        if write.receiver:
            in_collection = not isinstance(node, ast.Attribute)
            self.add(write.receiver, demand._replace(deep=in_collection, aliased=in_collection))

    def check_at(self, node: ast.AST, demand: Demand) -> Fit:
        """How the value fitted the annotation at a node. A misfit is noted as an earlier fault."""
        check = demand.call.checks.get(node)
        if not check:
            return Fit.UNKNOWN
        if check.fault and check.fault is not self.fault and demand.role is not Role.CAUSE:
            self.earlier = self.earlier or check.fault
        return check.fit

    def check_arguments(self, callee: Activation, demand: Demand) -> None:
        """Notes each argument that did not fit its parameter as an earlier fault."""
        for node in callee.checks:
            if isinstance(node, ast.arg):
                self.check_at(node, demand.within(callee))

    def behind(self, form: TypeForm, fit: Fit, demand: Demand) -> Demand:
        """The demand on a value from before it passed an annotation.

        A checker believes the annotation. If the run could not confirm it, `Any` may have let a
        wrong value through, so even in a guard the value's source must be known:

            sizes: Iterator[int] = json.loads(text)
            if isinstance(next(sizes), str): ...
        """
        trusted = not self.trace.membership.is_gradual(form, deep=demand.deep)
        if demand.role is Role.GUARD and fit is Fit.UNKNOWN and trusted:
            return demand._replace(role=Role.VALUE)
        return demand

    def declared(
        self, annotation: ast.expr | None, demand: Demand, owner: ast.AST | None = None
    ) -> TypeForm:
        """Adds an annotation that the value passed. `owner` is where a missing one belongs."""
        form = self.trace.forms.of(annotation)
        if annotation:
            self.name_types(annotation)
        if self.trace.membership.is_gradual(form, deep=demand.deep):
            reason = Reason.EXPLICIT_ANY if annotation else Reason.MISSING_ANNOTATION
            self.may_be_any(demand, reason, annotation or owner)
        return form
