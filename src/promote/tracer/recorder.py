"""Receives the values that a traced program shows, and names their types."""

import inspect
import random
import sys
import types
from collections.abc import Iterator
from typing import Any

from .places import Place

MOST_ELEMENTS = 16
DEEPEST_ELEMENT = 3
CALLABLES = (
    types.FunctionType,
    types.MethodType,
    types.BuiltinFunctionType,
    types.MethodWrapperType,
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
)


class Shuffled(set[Any]):
    """A set in another order, as another hash seed would give."""

    def __iter__(self) -> Iterator[Any]:
        members = list(super().__iter__())
        random.shuffle(members)
        return iter(members)

    def pop(self) -> Any:
        for member in self:
            self.remove(member)
            return member
        return super().pop()


def type_name(value: object) -> str | None:
    """Name a value's type. Aliases and type variables are declarations, and have none."""
    kind = set if type(value) is Shuffled else type(value)
    if value is None:
        return "Nonetype"
    if issubclass(kind, CALLABLES):
        return "callable"
    if issubclass(kind, type):
        return "type"
    if kind.__module__ in ("typing", "typing_extensions"):
        return None
    if kind in (types.GenericAlias, types.UnionType):
        return None
    name = kind.__qualname__.rpartition("<locals>.")[2]
    return name if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}.{name}"


def subscript(key: object) -> str | None:
    return f"[{key!r}]" if type(key) in (int, str) else None


def elements(value: Any, depth: int = 0) -> Iterator[tuple[str, object]]:
    """List what a small list or dictionary holds. Tuples are opened only inside those."""
    is_open = type(value) in (list, dict) or (depth > 0 and type(value) is tuple)
    if not is_open or depth >= DEEPEST_ELEMENT or len(value) > MOST_ELEMENTS:
        return
    for key, element in list(value.items() if type(value) is dict else enumerate(value)):
        if step := subscript(key):
            yield step, element
            for rest, inner in elements(element, depth + 1):
                yield step + rest, inner


class Recorder:
    """The object that probes call."""

    shuffled = Shuffled

    def __init__(self, places: list[Place]) -> None:
        self.places = places
        self.seen: dict[tuple[int, str], set[str | None]] = {}

    def note(self, number: int, name: str | None, path: str = "") -> None:
        self.seen.setdefault((number, path), set()).add(name)

    def value(self, number: int, value: object) -> object:
        self.note(number, type_name(value))
        return value

    def assigned(self, number: int, value: object, path: str = "") -> None:
        self.note(number, type_name(value), path)
        self.contents(number, value, path)

    def member(self, number: int, value: object) -> None:
        """Note a class attribute, unless a metaclass such as `EnumType` may replace its value."""
        if type(sys._getframe(1).f_locals) is dict:
            self.assigned(number, value)

    def contents(self, number: int, value: object, path: str = "") -> None:
        for step, element in elements(value):
            self.note(number, type_name(element), path + step)

    def started(self, number: int) -> None:
        """Note the kind of object that a call to the running function gave."""
        flags = sys._getframe(1).f_code.co_flags
        if flags & inspect.CO_ASYNC_GENERATOR:
            self.note(number, "async_generator")
        else:
            self.note(number, "coroutine" if flags & inspect.CO_COROUTINE else "generator")

    def attributes(self, number: int, owner: object) -> object:
        """Stand in for the owner of an assigned attribute: reading it back could run code."""
        assigned = self.assigned

        class Owner:
            def __getattribute__(self, name: str) -> object:
                return getattr(owner, name)

            def __setattr__(self, name: str, value: object) -> None:
                setattr(owner, name, value)
                assigned(number, value)

        return Owner()

    def items(self, number: int, container: object, depth: int) -> "Items":
        return Items(self, number, container, depth, "")

    def facts(self) -> list[dict[str, object]]:
        facts = []
        for (number, path), names in self.seen.items():
            if None not in names:
                place = self.places[number].copy()
                if path:
                    place["variable"] += path
                facts.append({**place, "type": sorted(filter(None, names))})
        return facts


class Items:
    """Stands in for a container that is assigned to through `depth` subscripts."""

    def __init__(
        self, recorder: Recorder, number: int, container: Any, depth: int, path: str | None
    ) -> None:
        self.recorder, self.number = recorder, number
        self.container, self.depth, self.path = container, depth, path

    def through(self, key: object) -> str | None:
        step = subscript(key)
        return None if self.path is None or step is None else self.path + step

    def __getitem__(self, key: object) -> object:
        found: object = self.container[key]
        if self.depth == 1:
            return found
        return Items(self.recorder, self.number, found, self.depth - 1, self.through(key))

    def __setitem__(self, key: object, value: object) -> None:
        self.container[key] = value
        if path := self.through(key):
            self.recorder.assigned(self.number, value, path)
