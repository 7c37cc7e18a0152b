from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Self


@dataclass(kw_only=True, slots=True)
class Slot[T]:
    content: T


class Total:
    def __ior__(self, other: int) -> Self:
        return self


class Changing:
    def __ior__(self, other: int) -> bytes:
        return b"a"


class Owner:
    def __init__(self) -> None:
        self.total = Total()
        self.changing: Changing = Changing()

    @property
    def fixed(self) -> Total:
        return Total()


def use(owner: Owner, row: tuple[Total], table: dict[str, Changing], view: Mapping[str, Total], own: Changing) -> None:
    owner.total |= Slot(content=1).content
    row[0] |= Slot(content=1).content


use(Owner(), (Total(),), {"k": Changing()}, MappingProxyType({"k": Total()}), Changing())
