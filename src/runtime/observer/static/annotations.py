"""Reads annotations as a checker does: from the text, never by evaluating them."""

import ast
import collections
import collections.abc
import sys
import types
from dataclasses import dataclass, field, replace
from typing import Literal

from .. import values
from ..support import is_support
from .source import Scope, Source

Kind = Literal[
    "any", "never", "class", "literal", "union", "tuple", "repeat", "callable", "type",
    "variable", "variadic", "newtype", "guard", "is",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class TypeForm:
    """A type expression. Whatever cannot be read has the kind `any`.

    | kind       | target                                    | args                        |
    | `class`    | a library's class, or a `ClassDef`        | type arguments              |
    | `literal`  | the value, or an enum and a member's name |                             |
    | `tuple`    | true if unpacked, as in `*tuple[int]`     | items; `repeat` is `X, ...` |
    | `callable` | true if it lists its parameters           | parameters, then the result |
    | `variable` | the node that binds it                    | its bound or constraints    |
    | `variadic` | the node that binds a `*Ts` or a `**P`    |                             |
    | `newtype`  | the node that binds it                    | its base                    |

    `guard` and `is` stand for `TypeGuard` and `TypeIs`.
    """

    kind: Kind
    target: object = None
    args: tuple["TypeForm", ...] = ()
    size: int = field(init=False)
    """How many parts the type has when it is written out in full."""
    _kinds: frozenset[Kind] = field(init=False)

    def __post_init__(self) -> None:
        kinds = frozenset([self.kind]).union(*[arg._kinds for arg in self.args])
        object.__setattr__(self, "_kinds", kinds)
        object.__setattr__(self, "size", 1 + sum([arg.size for arg in self.args]))

    def members(self) -> list["TypeForm"]:
        if self.kind != "union":
            return [self]
        return [member for arg in self.args for member in arg.members()]

    def contains(self, *kinds: Kind) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def substitute(self, given: dict[object, "TypeForm"]) -> "TypeForm":
        if self.kind == "variable" and self.target in given:
            return given[self.target]
        if "variable" not in self._kinds:
            return self
        return replace(self, args=tuple(arg.substitute(given) for arg in self.args))


ANY = TypeForm("any")
OBJECT = TypeForm("class", object)
NONE = TypeForm("class", types.NoneType)
_RECURSIVE = TypeForm("newtype", None, (OBJECT,))
"""Where a recursive alias is cut off. It is not `Any`, and no value is known to fit or not."""
_QUALIFIERS = {"Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar"}
_MAX_UNFOLDING = 2
_MAX_DEFINITIONS = 200
"""How many aliases and classes are looked up for one name. Any more are read as `Any`."""
_MAX_NESTING = 40
_MAX_SIZE = 1000
"""A larger alias is read as `Any`. Thirty lines of `B = tuple[A, A]` have a billion parts."""


class TypeForms:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._cache: dict[ast.AST, TypeForm] = {}
        self._unfolding: list[ast.AST] = []
        self._definitions_left = 0
        self._plain: dict[ast.AST, TypeForm] = {}
        """What each name means when it stands without type arguments."""

    def of(self, annotation: ast.expr | None) -> TypeForm:
        if annotation is None:
            return ANY
        if annotation not in self._cache:
            self._cache[annotation] = self._read(annotation, self.source.scope[annotation])
        return self._cache[annotation]

    def _read(self, node: ast.expr, scope: Scope) -> TypeForm:
        match node:
            case ast.Constant(value=None):
                return NONE
            case ast.Constant(value=str(text)):
                try:
                    return self._read(ast.parse(f"({text})", mode="eval").body, scope)
                except (SyntaxError, ValueError):
                    return ANY
            case ast.BinOp(op=ast.BitOr()):
                sides = (self._read(node.left, scope), self._read(node.right, scope))
                return TypeForm("union", None, sides)
            case ast.Starred():
                return _unpacked(self._read(node.value, scope))
            case ast.Subscript():
                given = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
                return self._applied(node.value, given, scope)
            case ast.Name() | ast.Attribute():
                return self._applied(node, None, scope)
        return ANY

    def _applied(self, head: ast.expr, given: list[ast.expr] | None, scope: Scope) -> TypeForm:
        name = self.source.imported_name(head, scope)
        module, _, last = name.rpartition(".")
        special = last if module in ("typing", "dataclasses") else ""
        if special == "Literal":
            return TypeForm("union", None, tuple(self._literal(e, scope) for e in given or [head]))
        if special in _QUALIFIERS:
            return self._read(given[0], scope) if given else ANY
        target = library_class(name)
        if target is tuple and given is not None:
            if len(given) == 2 and _is_ellipsis(given[1]):
                return TypeForm(
                    "tuple", None, (TypeForm("repeat", None, (self._read(given[0], scope),)),)
                )
            return TypeForm("tuple", None, self._spliced(given, scope))
        if values.is_one_of(target, [collections.abc.Callable]):
            return self._callable(given, scope)
        args = tuple(self._read(each, scope) for each in given or [])
        if special and not target:
            return _special(special, args)
        if target is type:
            return TypeForm("type", None, args[:1] or (ANY,))
        if target:
            generic = values.has_member(target, "__class_getitem__")
            return TypeForm("class", target, args or ((ANY,) if generic else ()))
        if isinstance(head, ast.Attribute) and head.attr in ("args", "kwargs"):
            return self._applied(head.value, None, scope)
        binding = self.definition(head, scope)
        return self._defined(binding, args) if binding else ANY

    def _spliced(self, given: list[ast.expr], scope: Scope) -> tuple[TypeForm, ...]:
        parts = [self._read(each, scope) for each in given]
        return tuple(
            inner
            for part in parts
            for inner in (part.args if part.kind == "tuple" and part.target else (part,))
        )

    def _callable(self, given: list[ast.expr] | None, scope: Scope) -> TypeForm:
        if not given or len(given) != 2:
            return TypeForm("callable", False, (ANY, ANY))
        taken, result = given[0], self._read(given[1], scope)
        if isinstance(taken, ast.List):
            return TypeForm("callable", True, (*self._spliced(taken.elts, scope), result))
        return TypeForm("callable", False, (self._read(taken, scope), result))

    def _literal(self, node: ast.expr, scope: Scope) -> TypeForm:
        match node:
            case ast.Constant(value=int() | str() | bytes() as value):
                return TypeForm("literal", value)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
                return TypeForm("literal", -number)
            case ast.Attribute():
                owner = self.definition(node.value, scope)
                if isinstance(owner, ast.ClassDef):
                    return TypeForm("literal", (owner, node.attr))
        nested = self._read(node, scope)
        return nested if all(m.kind == "literal" or m is NONE for m in nested.members()) else ANY

    def definition(self, node: ast.expr, scope: Scope) -> ast.AST | None:
        """The one place that binds a name, or a member of a class."""
        found: list[ast.AST] = []
        if isinstance(node, ast.Name):
            found = self.source.bindings(node.id, scope)
            # Checkers differ on a name that a class body binds over one from outside.
            home = self.source.scope[found[0]] if found else self.source.module
            if (
                isinstance(home.node, ast.ClassDef)
                and home.parent
                and not home.holds_type_parameters
            ):
                found = [*found, *self.source.bindings(node.id, home.parent)]
        elif isinstance(node, ast.Attribute):
            owner = self.definition(node.value, scope)
            if isinstance(owner, ast.ClassDef):
                found = self.source.body_scope[owner].bindings.get(node.attr, [])
        return (
            found[0]
            if len(found) == 1 and not self.source.is_under_static_condition(found[0])
            else None
        )

    def _defined(self, binding: ast.AST, args: tuple[TypeForm, ...]) -> TypeForm:
        is_outermost = not self._unfolding
        if is_outermost:
            if not args and binding in self._plain:
                return self._plain[binding]
            self._definitions_left = _MAX_DEFINITIONS
        if self._unfolding.count(binding) >= _MAX_UNFOLDING:
            return _RECURSIVE
        self._definitions_left -= 1
        if self._definitions_left < 0 or len(self._unfolding) > _MAX_NESTING:
            return ANY
        self._unfolding.append(binding)
        try:
            form = self._unfold(binding, args)
        finally:
            self._unfolding.pop()
        if form.size > _MAX_SIZE:
            form = ANY
        if is_outermost and not args:
            self._plain[binding] = form
        return form

    def _unfold(self, binding: ast.AST, args: tuple[TypeForm, ...]) -> TypeForm:
        statement = self.source.parent[binding]
        match binding, statement:
            case ast.ClassDef() as definition, _:
                missing = len(self.type_parameters(definition)) - len(args)
                return TypeForm("class", definition, args + (ANY,) * missing)
            case ast.TypeVar(bound=bound), _:
                limits = bound.elts if isinstance(bound, ast.Tuple) else [bound] if bound else []
                return self._variable(binding, limits)
            case ast.ParamSpec() | ast.TypeVarTuple(), _:
                return TypeForm("variadic", binding)
            case _, ast.TypeAlias(value=value, type_params=declared):
                return _specialised(self._inner(value), list(declared), args)
            case _, ast.Assign(value=ast.Call() as call):
                return self._constructed(binding, call)
            case _, ast.Assign(value=value, targets=[ast.Name()]) if not _is_string(value):
                form = self._inner(value)
            case _, ast.AnnAssign(value=ast.expr() as value, annotation=annotation) if (
                self.source.imported_name(annotation) == "typing.TypeAlias"
            ):
                form = self._inner(value)
            case _:
                return ANY
        if isinstance(value, ast.Name) and form.kind == "class" and args:
            return replace(form, args=args)
        return _specialised(form, _variables(form), args)

    def _inner(self, node: ast.expr) -> TypeForm:
        return self._read(node, self.source.scope[node])

    def _variable(self, binding: ast.AST, limits: list[ast.expr]) -> TypeForm:
        return TypeForm("variable", binding, tuple(map(self._inner, limits)) or (OBJECT,))

    def _constructed(self, binding: ast.AST, call: ast.Call) -> TypeForm:
        match self.source.imported_name(call.func):
            case "typing.TypeVar":
                bound = [each.value for each in call.keywords if each.arg == "bound"]
                return self._variable(binding, call.args[1:] or bound)
            case "typing.ParamSpec" | "typing.TypeVarTuple":
                return TypeForm("variadic", binding)
            case "typing.NewType" if len(call.args) == 2:
                return TypeForm("newtype", binding, (self._inner(call.args[1]),))
        return ANY

    def variables_of(self, definition: ast.ClassDef) -> list[TypeForm]:
        bindings = self.type_parameters(definition)
        return [self._defined(each, ()) for each in bindings if isinstance(each, ast.AST)]

    def type_parameters(self, definition: ast.ClassDef) -> list[object]:
        if definition.type_params:
            return list(definition.type_params)
        found: list[object] = []
        for base in definition.bases:
            if not isinstance(base, ast.Subscript):
                continue
            given = base.slice.elts if isinstance(base.slice, ast.Tuple) else [base.slice]
            named = _variables(TypeForm("union", None, tuple(map(self._inner, given))))
            if self.source.imported_name(base.value) in ("typing.Generic", "typing.Protocol"):
                return named
            found += [each for each in named if each not in found]
        return found


def _special(name: str, args: tuple[TypeForm, ...]) -> TypeForm:
    match name, args:
        case "Never" | "NoReturn", _:
            return TypeForm("never")
        case "Union", (_, *_):
            return TypeForm("union", None, args)
        case "Optional", (inner,):
            return TypeForm("union", None, (inner, NONE))
        case "Unpack", (inner,):
            return _unpacked(inner)
        case "TypeGuard" | "TypeIs", (_,):
            return TypeForm("guard" if name == "TypeGuard" else "is", None, args)
        case "LiteralString", _:
            return TypeForm("newtype", name, (TypeForm("class", str),))
        case "Self", _:
            return TypeForm("variable", name, (OBJECT,))
        case "AnyStr", _:
            return TypeForm("variable", name, (TypeForm("class", str), TypeForm("class", bytes)))
        case "Concatenate", _:
            return TypeForm("variadic", None, args)
    return ANY


def _unpacked(form: TypeForm) -> TypeForm:
    """The type `*form`."""
    if form.kind == "tuple":
        return replace(form, target=True)
    return form if form.kind == "variadic" else TypeForm("variadic", None, (form,))


def _variables(form: TypeForm) -> list[object]:
    if form.kind in ("variable", "variadic") and isinstance(form.target, ast.AST):
        return [form.target]
    if not form.contains("variable", "variadic"):
        return []
    return list(dict.fromkeys(each for arg in form.args for each in _variables(arg)))


def _specialised(form: TypeForm, variables: list[object], args: tuple[TypeForm, ...]) -> TypeForm:
    if form.kind in ("variable", "variadic") and not args:
        return ANY
    if variables and form.contains("variadic"):
        return ANY
    padded = args + (ANY,) * len(variables)
    return form.substitute(dict(zip(variables, padded, strict=False)))


def library_class(name: str) -> type | None:
    module, _, last = name.rpartition(".")
    if module not in sys.modules or is_support(module):
        return None
    found = vars(sys.modules[module]).get(last)
    if module == "typing":
        found = getattr(found, "__origin__", found)
        if last in ("Any", "Generic", "Protocol", "Annotated", "NamedTuple", "TypedDict"):
            return None
    return values.as_class(found)


def _is_ellipsis(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def _is_string(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
