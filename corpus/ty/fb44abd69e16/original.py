from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Protocol, Self, TypeVar, cast

T = TypeVar("T", default="Second")


class First[T: (First[Second], Second)](Protocol):
    member: Callable[..., int]


@dataclass(frozen=True, order=True)
class Second[*Ts]:
    class member(metaclass=First): ...


def use(value: Callable[[Callable[Second, First]], Mapping[str, Second]], other: First) -> Annotated[Annotated[First, Second], First]:
    print(cast(Second, value).member)
    kept: Annotated[Self, Second] = value
    return Second
