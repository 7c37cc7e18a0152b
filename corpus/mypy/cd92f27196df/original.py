from dataclasses import dataclass, field
from typing import NewType

UserId = NewType("UserId", int)


def or_else[T](item: T | None, default: T) -> T:
    return default if item is None else item


@dataclass
class Slot[T]:
    item: T
    history: list[T] = field(default_factory=list)


result: Slot[list[UserId]] | None = or_else(None, Slot(item=[]))
