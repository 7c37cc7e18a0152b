from collections.abc import Callable
from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(kw_only_default=True)
def model[T](*, frozen: bool = False) -> Callable[[type[T]], type[T]]:
    return dataclass(kw_only=True, frozen=frozen)


@model(frozen=True)
class Parent:
    item: tuple[*tuple[int, ...], str]


@model(frozen=True)
class Child(Parent):
    count: int = 0


class Runner:
    def run(self) -> None:
        child = Child(item=(0, 0, "a"), count=1)
        del child.count
        kept: tuple[*tuple[int, ...], str] = child.item


Runner().run()
