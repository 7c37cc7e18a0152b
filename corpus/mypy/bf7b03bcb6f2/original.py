from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Self, TypeVar, assert_type, dataclass_transform

T = TypeVar("T")


class First(list[None]):
    member: Mapping[str, Self]


@dataclass_transform(field_specifiers=(First,))
class Second[T: None](tuple[*Second]):
    member = Second.member


def use(value: Annotated[Mapping[str, Second], First], other: First) -> Self:
    assert_type(value()(), Second)
    match value:
        case [First(), _]:
            print(value)
    return value(value)[1:]
