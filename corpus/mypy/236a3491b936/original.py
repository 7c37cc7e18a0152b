from collections.abc import Awaitable
from dataclasses import replace
from typing import Final, TypeVar

T = TypeVar("T", default="Second")

type First[T: (Awaitable[Second], Second)] = tuple[list[First], *First]


class Second(list[Second.member]):
    member: Final = First


def use(value: First, other: First) -> First:
    kept: 'First' = [(value or value)]
    print(replace(value, member=value)[0])
    return First({"member": value})
