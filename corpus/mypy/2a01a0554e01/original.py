from collections.abc import Mapping
from types import MappingProxyType
from typing import Self


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Total:
    def __iadd__(self, other: Record[int, bytes]) -> Self:
        return self


class Changing:
    def __iadd__(self, other: Record[int, bytes]) -> list[int]:
        return [1]


class Owner:
    def __init__(self) -> None:
        self.total = Total()
        self.changing: Changing = Changing()

    @property
    def fixed(self) -> Total:
        return Total()


def use(owner: Owner, row: tuple[Total], table: dict[str, Changing], view: Mapping[str, Total], own: Changing) -> None:
    owner.total += Record(0, b"a")
    row[0] += Record(0, b"a")


use(Owner(), (Total(),), {"k": Changing()}, MappingProxyType({"k": Total()}), Changing())
