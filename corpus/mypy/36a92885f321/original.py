from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Protocol, TypeVar
from typing_extensions import TypeIs

T = TypeVar("T", default="First")

type First = TypeIs[Annotated[First, Second]] | Mapping[str, type[First]]


class Second[**P](Protocol):
    member = First()


def use(value: Second[Annotated[Second, Second]], other: Second) -> First[tuple[First, *First]]:
    kept: Callable[Second[Second], Callable[First, Second]] = value
    value = (type(value) or [item for item in value])
    return (value | value)([item for item in value])
