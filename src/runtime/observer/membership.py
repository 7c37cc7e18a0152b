"""Whether a real value belongs to an annotation: yes, no or unknown."""

import ast
import collections
import enum
import types
from collections.abc import Iterable
from typing import Any

from . import values
from .static.annotations import TypeForm
from .static.classes import Classes
from .static.source import Function

MAX_DEPTH = 4
MAX_TESTS = 2000
"""How many of a value's parts are tested against one annotation. The rest count as unknown."""
TESTS_PER_RUN = 150_000
MIN_TESTS = 16
"""What is left for each value once a run has used up `TESTS_PER_RUN`."""


class Fit(enum.IntEnum):
    """Ordered so that `min` is "and" and `max` is "or"."""

    NO = 0
    UNKNOWN = 1
    YES = 2


_PROMOTED: dict[type, tuple[type, ...]] = {float: (int,), complex: (int, float)}
_STRUCTURAL = {
    "Iterable": ("__iter__",),
    "Iterator": ("__iter__", "__next__"),
    "Reversible": ("__iter__",),
    "Sized": ("__len__",),
    "Container": ("__contains__",),
    "Collection": ("__len__", "__iter__", "__contains__"),
    "Hashable": (),
    "Awaitable": (),
    "Generator": ("send", "throw"),
    "AsyncIterable": ("__aiter__",),
    "AsyncIterator": ("__aiter__", "__anext__"),
    "SupportsInt": ("__int__",),
    "SupportsFloat": ("__float__",),
    "SupportsIndex": ("__index__",),
    "SupportsAbs": ("__abs__",),
}
_REGISTERED: dict[str, tuple[type, ...]] = {
    "Sequence": (list, tuple, str, bytes, bytearray, range, memoryview, collections.deque),
    "MutableSequence": (list, bytearray, collections.deque),
    "Mapping": (dict, types.MappingProxyType),
    "MutableMapping": (dict,),
    "Set": (set, frozenset),
    "MutableSet": (set,),
}
_DICT_VALUES: type = type({0: 0}.values())
ABSTRACT_NAMES = (*_STRUCTURAL, *_REGISTERED)
_PLAIN = (*values.SCALARS, *values.MUTABLE, bool, tuple, frozenset, types.NoneType, object)
_HOLDERS = {"builtins", "collections", "collections.abc"}


class Membership:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.with_extra_keys: set[int] = set()
        """The identities of dictionaries that passed as a TypedDict with fewer keys."""
        self._open_dicts: list[int] = []
        self._tests_left = 0
        self._run_left = TESTS_PER_RUN
        self._gradual: dict[tuple[TypeForm, bool], bool] = {}

    def fits(self, value: object, form: TypeForm, depth: int = MAX_DEPTH) -> Fit:
        """At depth 0 only the value's own class counts, not what it holds."""
        self._tests_left = MAX_TESTS if self._run_left > 0 else MIN_TESTS
        self._open_dicts.clear()
        fit = self._fits_unless_opaque(value, form, depth)
        self.with_extra_keys.update(self._open_dicts)
        return fit

    def excludes_class(self, form: TypeForm, cls: type) -> bool:
        """Whether no instance of a class can belong to a type."""
        match form.kind:
            case "class":
                return self.subclass(cls, form.target) is Fit.NO
            case "tuple":
                return self.subclass(cls, tuple) is Fit.NO
            case "literal":
                owner = form.target[0] if isinstance(form.target, tuple) else type(form.target)
                return self.subclass(cls, owner) is Fit.NO
            case "union" | "variable" | "newtype":
                return bool(form.args) and all(self.excludes_class(each, cls) for each in form.args)
        return False

    def _fits_unless_opaque(self, value: object, form: TypeForm, depth: int) -> Fit:
        fit = self._fits(value, form, depth)
        return Fit.UNKNOWN if fit is Fit.NO and self.classes.is_opaque(type(value)) else fit

    def _fits(self, value: object, form: TypeForm, depth: int) -> Fit:
        self._tests_left -= 1
        self._run_left -= 1
        if self._tests_left < 0:
            return Fit.UNKNOWN
        if form.kind == "any" or form.target is object:
            return Fit.YES
        match form.kind:
            case "never":
                return Fit.NO
            case "union":
                return self._any(value, form.args, depth)
            case "variable" | "newtype":
                return min(Fit.UNKNOWN, self._any(value, form.args, depth))
            case "guard" | "is":
                return _fit(type(value) is bool)
            case "literal":
                return self._literal(value, form.target)
            case "tuple":
                return self._tuple(value, form, depth)
            case "callable":
                return min(Fit.UNKNOWN, _fit(callable(value)))
            case "type":
                return self._class_object(value, form.args[0])
            case "class":
                return self._instance(value, form, depth)
        return Fit.UNKNOWN

    def _any(self, value: object, forms: tuple[TypeForm, ...], depth: int) -> Fit:
        best = Fit.NO if forms else Fit.UNKNOWN
        noted = len(self._open_dicts)
        for form in forms:
            best = max(best, self._fits(value, form, depth))
            if best is Fit.YES:
                # One member declares every key, so it does not matter that another does not.
                del self._open_dicts[noted:]
                break
        return best

    def _all(self, pairs: Iterable[tuple[object, TypeForm]], depth: int) -> Fit:
        worst = Fit.YES
        for value, form in pairs:
            if not depth or self._tests_left <= 0:
                return Fit.UNKNOWN
            worst = min(worst, self._fits_unless_opaque(value, form, depth - 1))
            if worst is Fit.NO:
                break
        return worst

    def _literal(self, value: object, wanted: object) -> Fit:
        if not isinstance(wanted, tuple):
            return _fit(type(value) is type(wanted) and value == wanted)
        definition, name = wanted
        if self.classes.definition(type(value)) is not definition:
            return Fit.NO if self.classes.is_traceable(definition) else Fit.UNKNOWN
        members = values.class_member(type(value), "_member_map_")
        return _fit(members[name] is value) if _has_key(members, name) else Fit.UNKNOWN

    def _tuple(self, value: object, form: TypeForm, depth: int) -> Fit:
        found = values.elements(value) if values.inherits(type(value), tuple) else None
        if not found:
            return Fit.NO
        held, parts = found[0], list(form.args)
        open_ended = [i for i, part in enumerate(parts) if part.kind in ("repeat", "variadic")]
        if not found[1] or len(open_ended) > 1:
            return Fit.UNKNOWN
        for at in open_ended:
            part = parts[at].args[0] if parts[at].kind == "repeat" else parts[at]
            parts[at : at + 1] = [part] * (len(held) - len(parts) + 1)
        if len(parts) != len(held):
            return Fit.NO if depth else Fit.UNKNOWN
        return self._all(zip(held, parts, strict=True), depth)

    def _class_object(self, value: object, form: TypeForm) -> Fit:
        cls = values.as_class(value)
        if not cls:
            return Fit.UNKNOWN if values.module_name(type(value)) in _ALIASES else Fit.NO
        fits = []
        for member in form.members():
            if member.kind == "class" and not self.classes.is_opaque(cls):
                exact = Fit.UNKNOWN if member.args else Fit.YES
                fits.append(min(exact, self.subclass(cls, member.target)))
            else:
                fits.append(Fit.YES if member.kind == "any" else Fit.UNKNOWN)
        return max(fits, default=Fit.UNKNOWN)

    def subclass(self, cls: type, target: object) -> Fit:
        if isinstance(target, ast.ClassDef):
            if target in self.classes.definitions(cls):
                return Fit.YES
            if self.classes.is_protocol(target) or self.classes.is_typed_dict(target):
                return Fit.UNKNOWN
            return Fit.NO if self.classes.is_traceable(target) else Fit.UNKNOWN
        wanted = values.as_class(target)
        return self._library_subclass(cls, wanted) if wanted else Fit.UNKNOWN

    def _library_subclass(self, cls: type, wanted: type) -> Fit:
        if values.inherits(cls, wanted, *_PROMOTED.get(wanted, ())):
            return Fit.YES
        name, module = values.class_name(wanted), values.module_name(wanted)
        if module in ("collections.abc", "typing"):
            if name in _STRUCTURAL:
                needed = _STRUCTURAL[name]
                if not all(values.has_member(cls, each) for each in needed):
                    # The stubs give a class that is only registered with an ABC its methods.
                    is_registered = values.inherits(cls, *_REGISTERED["Sequence"], _DICT_VALUES)
                    has_hook = values.has_member(cls, "__getattr__")
                    is_declared = all(
                        values.has_member(cls, each) or self.classes.inherited_members(cls, each)
                        for each in needed
                    )
                    is_unsure = (
                        has_hook or is_declared or (is_registered and "__contains__" in needed)
                    )
                    return Fit.UNKNOWN if is_unsure else Fit.NO
                return Fit.YES if needed and values.is_one_of(cls, _PLAIN) else Fit.UNKNOWN
            if name not in _REGISTERED:
                return Fit.UNKNOWN
            if values.inherits(cls, *_REGISTERED[name]):
                return Fit.YES
        elif type(wanted) is not type and not values.inherits(wanted, enum.Enum):
            return Fit.UNKNOWN
        if wanted is bytes and values.inherits(cls, bytearray, memoryview):
            return Fit.UNKNOWN
        # A library's stubs may give its classes other bases than they really have.
        known = all(
            values.is_one_of(base, _PLAIN) or values.module_name(base) in _TRANSPARENT
            for base in values.mro(cls)
        )
        return Fit.NO if known or values.is_one_of(wanted, _PLAIN[:5]) else Fit.UNKNOWN

    def _instance(self, value: object, form: TypeForm, depth: int) -> Fit:
        target = form.target
        # An unpacked tuple stands for several arguments, and is itself the type of nothing.
        if any(arg.kind == "tuple" and arg.target for arg in form.args):
            return min(Fit.UNKNOWN, self.subclass(type(value), target))
        if isinstance(target, ast.ClassDef) and self.classes.is_typed_dict(target):
            return self._typed_dict(value, form, depth)
        fit = self.subclass(type(value), target)
        if isinstance(target, ast.ClassDef):
            if fit is Fit.UNKNOWN and self.classes.is_protocol(target):
                return self._protocol(value, target)
            return self._fields(value, form, depth) if fit is Fit.YES and form.args else fit
        if fit is not Fit.YES or all(arg.kind == "any" for arg in form.args):
            return fit
        return self._contents(value, form, depth)

    def _contents(self, value: object, form: TypeForm, depth: int) -> Fit:
        wanted = values.as_class(form.target)
        if not wanted or values.module_name(wanted) not in _HOLDERS:
            return Fit.UNKNOWN
        if values.class_name(wanted) == "Container":
            return Fit.UNKNOWN
        if type(value) is str and value and len(form.args) == 1:
            inner = self.subclass(str, form.args[0].target) if not form.args[0].args else None
            return Fit.UNKNOWN if inner is None or form.args[0].kind != "class" else inner
        found = values.elements(value)
        if not found or values.module_name(type(value)) not in _HOLDERS:
            return Fit.UNKNOWN
        if len(form.args) == 1:
            pairs = [(each, form.args[0]) for each in found[0]]
        elif len(form.args) == 2 and values.inherits(type(value), dict):
            pairs = [p for item in values.items(value) for p in zip(item, form.args, strict=True)]
        else:
            return Fit.UNKNOWN
        return min(self._all(pairs, depth), Fit.YES if found[1] else Fit.UNKNOWN)

    def _fields(self, value: object, form: TypeForm, depth: int) -> Fit:
        """The stored attributes of a generic instance can refute its type arguments."""
        assert isinstance(form.target, ast.ClassDef)
        given = self.classes.arguments(form)
        pairs = []
        for item in form.target.body:
            if isinstance(item, ast.AnnAssign) and isinstance(item.target, ast.Name):
                declared = self.classes.forms.of(item.annotation)
                held = values.stored_attribute(value, item.target.id)
                if declared.contains("variable") and held is not values.MISSING:
                    pairs.append((held, declared.substitute(given)))
        return min(Fit.UNKNOWN, self._all(pairs, depth))

    def _typed_dict(self, value: Any, form: TypeForm, depth: int) -> Fit:
        if not values.inherits(type(value), dict):
            return Fit.NO
        if not depth or dict.__len__(value) > values.MAX_ELEMENTS:
            return Fit.UNKNOWN
        keys = self.classes.keys(form) or {}
        held = {key: item for key, item in values.items(value) if type(key) is str}
        if any(key.required and name not in held for name, key in keys.items()):
            return Fit.NO
        fit = self._all(((held[n], key.form) for n, key in keys.items() if n in held), depth)
        if fit is Fit.NO or held.keys() <= keys.keys():
            return fit
        self._open_dicts.append(id(value))
        return Fit.UNKNOWN

    def _protocol(self, value: object, protocol: ast.ClassDef) -> Fit:
        cls = type(value)
        plain = values.is_one_of(cls, _PLAIN) or self.classes.definition(cls)
        if not plain or is_dynamic(cls) or values.as_class(value):
            return Fit.UNKNOWN
        for member in (m for each in self.classes.ancestry(protocol) for m in each.body):
            if isinstance(member, Function):
                name = member.name
            elif isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
                name = member.target.id
            else:
                continue
            declared = self.classes.inherited_members(cls, name)
            stored = values.stored_attribute(value, name) is not values.MISSING
            if not (declared or stored or values.has_member(cls, name) or name in _CLASS_HOOKS):
                return Fit.NO
        return Fit.UNKNOWN

    def is_gradual(self, form: TypeForm, *, deep: bool) -> bool:
        """Whether the type is `Any`, or with `deep`, whether any part of it is."""
        if (form, deep) not in self._gradual:
            self._gradual[form, deep] = self._is_gradual(form, deep=deep)
        return self._gradual[form, deep]

    def _is_gradual(self, form: TypeForm, *, deep: bool) -> bool:
        if not deep:
            return any(
                member.kind == "any"
                or (member.kind in ("type", "variable") and member.args[0].kind == "any")
                for member in form.members()
            )
        keys = self.classes.keys(form) or {}
        if any(key.form.contains("any") for key in keys.values()):
            return True
        if isinstance(form.target, ast.ClassDef) and form.kind == "class":
            written = [base for each in self.classes.ancestry(form.target) for base in each.bases]
            if any(arg.contains("any") for b in written for arg in self.classes.forms.of(b).args):
                return True
        return form.kind == "any" or any(self.is_gradual(arg, deep=True) for arg in form.args)


_ALIASES = {"typing", "types", "typing_extensions"}
_TRANSPARENT = {"__main__", "enum", "abc", "typing"}
_CLASS_HOOKS = {"__slots__", "__class_getitem__", "__match_args__"}


def is_dynamic(cls: type) -> bool:
    """Whether a class computes its attributes."""
    return values.has_member(cls, "__getattr__") or (
        type(values.class_member(cls, "__getattribute__")) is types.FunctionType
    )


def _fit(holds: bool) -> Fit:
    return Fit.YES if holds else Fit.NO


def _has_key(mapping: object, key: str) -> bool:
    return type(mapping) is dict and key in mapping
