from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, Never


class First[T, *Ts, **P]:
    member: First[*tuple[int, ...]]

    def __init__(self, second: tuple[*tuple[int, ...], int], *args: *Ts) -> None: ...
    def __call__(self: First[T], second: tuple[*tuple[T, *Ts]]) -> Callable[P, T]: ...


type Second[T, *Ts, **P] = T | Callable[Concatenate[T, P], T]


def call[T, *Ts, **P](first: tuple[Never, *Ts, T] | Callable[P, T], *args: *tuple[*tuple[T, ...]]) -> Second: ...


def use[T, *Ts, **P](value: Callable[Concatenate[*tuple[T, ...], ..., P], T], other: tuple[T, *tuple[T, *Ts], T]) -> tuple[*tuple[T, ...]]:
    print(call((value, *other)))
    value += ([value] + [value])
    return First(0)
