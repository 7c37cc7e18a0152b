from collections.abc import Mapping
from types import MappingProxyType
from typing import Self


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Total:
    def __ipow__(self, other: bytes) -> Self:
        return self


class Changing:
    def __ipow__(self, other: bytes) -> Hammer:
        return Hammer()


class Owner:
    def __init__(self) -> None:
        self.total = Total()
        self.changing: Changing = Changing()

    @property
    def fixed(self) -> Total:
        return Total()


def use(owner: Owner, row: tuple[Total], table: dict[str, Changing], view: Mapping[str, Total], own: Changing) -> None:
    owner.total **= next(iter([b"a"]))
    row[0] **= next(iter([b"a"]))


use(Owner(), (Total(),), {"k": Changing()}, MappingProxyType({"k": Total()}), Changing())
