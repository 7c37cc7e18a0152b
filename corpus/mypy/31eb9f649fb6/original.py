from collections.abc import Mapping
from types import MappingProxyType
from typing import Self


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Total:
    def __ipow__(self, other: tuple[int, ...]) -> Self:
        return self


class Changing:
    def __pow__(self, other: tuple[int, ...]) -> Dog:
        return Dog()


class Owner:
    def __init__(self) -> None:
        self.total = Total()
        self.changing: Changing = Changing()

    @property
    def fixed(self) -> Total:
        return Total()


def use(owner: Owner, row: tuple[Total], table: dict[str, Changing], view: Mapping[str, Total], own: Changing) -> None:
    owner.total **= (1,)
    view["k"] **= (1,)


match [0]:
    case [_, *_]:
        use(Owner(), (Total(),), {"k": Changing()}, MappingProxyType({"k": Total()}), Changing())
