from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, TypeVar, assert_type
from typing_extensions import TypeIs

T = TypeVar("T")

First: TypeAlias = Second.member


class Second[T: tuple[Second.member, ...]](Second.member):
    member: First


def use(value: Second, other: First) -> Callable[TypeIs[Second], Second[First]]:
    value[[value][0]] = other
    assert_type((value.member + value), list[None])
    return First[0]
