from __future__ import annotations

from collections.abc import Callable
from typing import Never, Protocol


class First[*Ts, T, **P]:
    member: T

    def __init__(self, *args: *tuple[*tuple[T, ...]]) -> None: ...
    def __call__(self: First[*tuple[int, ...], Never], second: Callable[[*tuple[()], T], T]) -> T | T | type[T]: ...


class Second[*Ts, T, **P](Protocol):
    member: Callable[[*tuple[()], Second[*Ts, T]], T]


def call[*Ts, T, **P](first: tuple[*Ts], second: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> type[Callable[P, T]]: ...


def use[*Ts, T, **P](value: T, other: Callable[P, First[*Ts]]) -> Callable[[T, *tuple[T, *Ts], Never], T]:
    print(call(use, **other))
    while value:
        value = value(**value)(*value)
    return First[T, *Ts, type[Callable[P, T]]](value, **other)
