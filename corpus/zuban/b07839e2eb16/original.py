from collections.abc import Callable
from dataclasses import dataclass
from typing import dataclass_transform


def last_of[*Ts, T](*items: *tuple[*Ts, T]) -> T:
    return items[-1]


@dataclass_transform(kw_only_default=True)
def model[T](*, frozen: bool = False) -> Callable[[type[T]], type[T]]:
    return dataclass(kw_only=True, frozen=frozen)


@model(frozen=True)
class Parent:
    item: str


@model(frozen=True)
class Child(Parent):
    count: int = 0


child = Child(item=last_of(0, None, "a"), count=1)
del child.count
kept: str = child.item
