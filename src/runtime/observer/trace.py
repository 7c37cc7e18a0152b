"""The record of a run: which calls were made, what they saw and what they changed."""

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import values
from .membership import Fit, Membership
from .reasons import Reason, Withheld
from .static.annotations import TypeForm, TypeForms
from .static.classes import Classes
from .static.source import Scope, Source, line, spread_arguments


class SeenValue(NamedTuple):
    """A summary of an expression's latest value.

    It holds no reference to an ordinary object, which would delay that object's `__del__`.
    """

    cls: type
    identity: int
    kept: object
    """A scalar, class or function; `MISSING` for anything else."""
    step: int
    parts: tuple[tuple[type, object], ...] = ()
    """Of a value that is compared or matched: the classes of its contents, with any scalars."""
    is_empty: bool = False
    """Whether it is one of the built-in collections, and has no elements."""


class Place(NamedTuple):
    """A node, in one particular call of the function that holds it."""

    node: ast.AST
    call: "Activation"


type FaultKey = Literal[
    "TypeError", "AttributeError", "FrozenInstanceError", "KeyError", "IndexError",
    "assert_never",
    "argument", "assignment", "attribute", "item", "field", "return", "yield", "missing-return",
    "override", "assert_type", "reveal_type",
]  # fmt: skip
"""The exception's class, or the kind of annotation that was broken. Findings store it."""


@dataclass(eq=False)
class Fault:
    """Something about types that went wrong in the run."""

    kind: Literal["raised", "contract", "impossible"]
    key: FaultKey
    message: str
    place: Place
    blame: list[ast.AST]
    """The nodes at which a checker could report it, the likeliest first."""
    seeds: list[tuple[Place, bool]]
    """The expressions whose types are at fault, and whether their contents matter too."""
    related: list[ast.AST] = field(default_factory=list)
    """Declarations that a checker may flag in place of the use."""
    tests: list[ast.expr] = field(default_factory=list)
    """Conditions that led here, beyond those that enclose the place."""
    risk: Reason | None = None
    """A risk that checkers take on purpose, which makes this only a lead."""
    latent: bool = False
    """Not a fault by itself: it is reported only if something fails because of it."""
    withheld: Reason | None = None
    """Why checkers need not report it, where that is clear without following the value back."""
    is_exception: bool = False
    """Whether CPython raised. Otherwise only the observer noticed the fault."""
    number: int | None = None
    """The witness that reports this fault or its cause."""


class ContractCheck(NamedTuple):
    """The result of testing a value against the annotation that it passed."""

    fit: Fit
    form: TypeForm
    fault: Fault | None = None


class Write(NamedTuple):
    """A change to an object: the expression that names the object, and what went in."""

    place: Place
    receiver: ast.expr | None
    given: list[ast.expr]
    step: int


@dataclass(eq=False)
class Activation:
    """One run of a function, a class body or the module."""

    scope: Scope
    caller: Place | None = None
    direct: bool = False
    """Whether the caller's own text names this function and gives its arguments."""
    driven: bool = False
    """Whether a generated call, which is no part of the source, made this one."""
    lines: dict[int, int] = field(default_factory=dict)
    seen: dict[ast.AST, SeenValue] = field(default_factory=dict)
    callees: dict[ast.AST, dict[Scope, "Activation"]] = field(default_factory=dict)
    checks: dict[ast.AST, ContractCheck] = field(default_factory=dict)
    """By parameter, by assignment target, and for the result by the function itself."""
    given: dict[ast.AST, list[ast.expr]] = field(default_factory=dict)
    """The caller's expressions for each parameter."""
    stores: dict[str, Write] = field(default_factory=dict)
    """The latest assignment to each attribute or item, by the text of its target."""
    results: list[ast.expr] = field(default_factory=list)
    held: dict[ast.AST, object] = field(default_factory=dict)
    """Values that are needed a moment later, and dropped then."""
    promised: list[TypeForm] = field(default_factory=list)
    """The results of the overloads that the arguments may match."""
    broke_promise: bool = False
    """Whether a type guard or an overloaded function may have returned against its signature."""
    unreachable: Withheld | None = None
    """Set once the call has gone on where annotations say it cannot, as after `NoReturn`."""
    broken_callees: dict[ast.AST, "Activation"] = field(default_factory=dict)
    """For each call expression, an earlier call whose result did not match its signature.

    A loop may have kept that result, although the latest call was in order.
    """

    def stack(self) -> list[Place]:
        found, current = [], self
        while current.caller:
            found.append(current.caller)
            current = current.caller.call
        return found

    def called_at(self, node: ast.AST) -> list["Activation"]:
        return list(self.callees.get(node, {}).values())


SLICING_PER_RUN = 100_000
"""Units of work that a run's slices share. After that, each gets only a little."""


class Trace:
    """All that is known of one run, with the indexes of the program's text."""

    def __init__(self, source: Source, last_line: int | None = None) -> None:
        self.source = source
        self.last_line = last_line
        """In a property test, the program's last line. Our driver, which is well typed, follows."""
        self.forms = TypeForms(source)
        self.classes = Classes(source, self.forms)
        self.membership = Membership(self.classes)
        self.step = 0
        self.namespace: dict[str, object] = {}
        self.latest: dict[Scope, Activation] = {}
        self._writes: dict[tuple[int, int], dict[str, dict[ast.AST, Write]]] = {}
        self.changed_dynamically: set[int] = set()
        """The identities of objects changed through `setattr`, `vars` or `__dict__`."""
        self.promise_breakers: set[ast.AST] = set()
        """The functions for which some call has `broke_promise` set."""
        self.untrusted: Withheld | None = None
        """Set by an event, such as `exec`, after which no fault is held against a checker."""
        self.slicing_left = SLICING_PER_RUN
        self.histories: dict[Place, tuple[ast.AST, ...] | None] = {}
        """For each faulty assignment, a node from each line of its slice. `None` if too long."""

    def distrust(self, reason: Reason, number: int) -> None:
        """Withholds every later witness, because of what happened on the line with this number."""
        self.untrusted = self.untrusted or Withheld(reason, number)

    def start_example(self) -> None:
        """Forgets what one generated call must not pass on to the next."""
        self.untrusted = None
        self.slicing_left = SLICING_PER_RUN
        self.histories.clear()
        self.membership.with_extra_keys.clear()

    def is_driver(self, node: ast.AST) -> bool:
        return self.last_line is not None and line(node) > self.last_line

    def forwarders(self, place: Place) -> list[Place]:
        """The calls whose arguments a call passes on through `P.args` or `*Ts`, outer first."""
        found: list[Place] = []
        while isinstance(place.node, ast.Call) and place.call.caller:
            if not any(map(self.is_variadic, spread_arguments(place.node))):
                break
            place = place.call.caller
            found.insert(0, place)
        return found

    def is_variadic(self, node: ast.expr) -> bool:
        bindings = self.source.bindings(getattr(node, "id", ""), self.source.scope[node])
        forms = [self.forms.of(self.source.annotation(binding)) for binding in bindings]
        return bool(forms) and all(form.kind == "variadic" and form.target for form in forms)

    def record_write(self, target: SeenValue, attribute: str, write: Write) -> None:
        """Notes a change to an attribute or, if `attribute` is empty, to a collection's items."""
        attributes = self._writes.setdefault((target.identity, id(target.cls)), {})
        attributes.setdefault(attribute, {})[write.place.node] = write

    def writes_to(self, target: SeenValue, attribute: str | None) -> list[Write]:
        """The writes to one attribute, or with `None` to any."""
        attributes = self._writes.get((target.identity, id(target.cls)), {})
        chosen = (found for name, found in attributes.items() if attribute in (name, None))
        return [write for found in chosen for write in found.values()]

    def is_patched(self, cls: type, attribute: str | None) -> bool:
        return bool(self.writes_to(SeenValue(type(cls), id(cls), cls, 0), attribute))

    def forget_writes(self, made: SeenValue, *, before: int) -> None:
        """Drops the writes to a dead object whose address a new one has taken."""
        for found in self._writes.get((made.identity, id(made.cls)), {}).values():
            for node in [node for node, write in found.items() if write.step <= before]:
                del found[node]

    def activation_of(self, node: ast.AST, near: Activation) -> Activation:
        """The run that a node belongs to: on the stack if there is one, else the latest."""
        scope = self.source.scope[node].owner
        if isinstance(node, ast.arg):
            scope = self.source.body_scope[self.source.parent[self.source.parent[node]]].owner
        if near.scope is scope:
            return near
        for place in near.stack():
            if place.call.scope is scope:
                return place.call
        return self.latest.get(scope) or Activation(scope)

    def has_run(self, node: ast.AST, call: Activation) -> bool:
        return not call.lines.keys().isdisjoint(self.source.header_lines(node))

    def annotations_of(self, node: ast.AST, call: Activation) -> list[ast.expr]:
        """What a name or an attribute is declared as."""
        found: list[ast.AST] = []
        if isinstance(node, ast.Name):
            found = self.source.declarations(node.id, self.source.scope[node])
        elif isinstance(node, ast.Attribute) and (owner := call.seen.get(node.value)):
            cls = values.as_class(owner.kept) or owner.cls
            found = self.classes.inherited_members(cls, node.attr)
        if any(
            self._is_starred(each) or self.source.is_under_static_condition(each) for each in found
        ):
            return []
        return [annotation for each in found if (annotation := self.source.annotation(each))]

    def _is_starred(self, binding: ast.AST) -> bool:
        given = self.source.parent[binding]
        return isinstance(given, ast.arguments) and binding in (given.vararg, given.kwarg)

    def declared(self, node: ast.AST, call: Activation) -> TypeForm | None:
        """The one declared type of a name, an attribute or a TypedDict's item."""
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            outer = self.declared(node.value, call)
            keys = (self.classes.keys(outer) if outer else None) or {}
            key = keys.get(node.slice.value) if isinstance(node.slice.value, str) else None
            return key.form if key else None
        found = self.annotations_of(node, call)
        return self.forms.of(found[0]) if len(found) == 1 else None
