from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Self


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def traced[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


@traced
def traced_item[T](item: T) -> T:
    return item


class Total:
    def __imatmul__(self, other: Hammer) -> Self:
        return self


class Changing:
    def __imatmul__(self, other: Hammer) -> bytes:
        return b"a"


class Owner:
    def __init__(self) -> None:
        self.total = Total()
        self.changing: Changing = Changing()

    @property
    def fixed(self) -> Total:
        return Total()


def use(owner: Owner, row: tuple[Total], table: dict[str, Changing], view: Mapping[str, Total], own: Changing) -> None:
    owner.total @= traced_item(Hammer())
    view["k"] @= traced_item(Hammer())


use(Owner(), (Total(),), {"k": Changing()}, MappingProxyType({"k": Total()}), Changing())
