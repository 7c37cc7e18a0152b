from __future__ import annotations

from dataclasses import replace
from enum import Enum
from typing import Final, TypeVar

T = TypeVar("T", bound="First")


class First[T]:
    type member = tuple[First | First, ...]
    member: Final = Second


class Second(Enum):
    member: First
    _value_: None


def use(value: int, other: First) -> int:
    value[value] = other
    match value:
        case []:
            print(value)
    return (lambda item=value: replace(value, member=value))
