from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol


class Measured(Protocol):
    def size(self) -> int: ...


class Parcel(Measured):
    def size(self) -> Any:
        return super().size()


print(Parcel().size())


class Gauge:
    def __init__(self) -> int:
        raise NotImplementedError


@dataclass(order=True)
class Entity:
    size: int = 0


with suppress(TypeError, ValueError, AttributeError):
    @dataclass(order=True, eq=False)
    class Person(Entity):
        __slots__ = ("name",)
