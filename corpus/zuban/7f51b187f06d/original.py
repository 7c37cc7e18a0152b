from dataclasses import dataclass
from typing import dataclass_transform


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


@dataclass_transform(kw_only_default=True, frozen_default=True)
def model[T](cls: type[T]) -> type[T]:
    return dataclass(kw_only=True, frozen=True)(cls)


@model
class Parent:
    item: Hammer


@model
class Child(Parent):
    count: int = 0


def outer() -> None:
    def inner() -> None:
        child = Child(item=Hammer(), count=1)
        del child.count
        kept: Hammer = child.item

    inner()


outer()
