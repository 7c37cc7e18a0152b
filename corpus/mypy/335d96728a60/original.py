from dataclasses import dataclass
from typing import Protocol, dataclass_transform


class Offers[T](Protocol):
    @property
    def offered(self) -> T: ...


class Offer[T]:
    def __init__(self, offered: T) -> None:
        self.offered = offered


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Model:
    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True, frozen=True)(cls)


class Parent(Model):
    item: Offers[str]


class Child(Parent):
    count: int = 0


child = Child(item=Offer("a"), count=1)
del child.count
kept: Offers[str] = child.item
