from __future__ import annotations

from typing import TypeVar

T = TypeVar("T", "Second", int)

type First[*Ts] = Second[None]


class Second[**P](metaclass=Second):
    member = First.member


def use(value: type[list[First]], other: First) -> 'First':
    if value == other:
        other = other
    value += [item for item in value()]
    return value[1:]()
