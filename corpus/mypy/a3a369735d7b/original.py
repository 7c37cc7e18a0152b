from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, Never


class First[**P, T: tuple[int, ...], *Ts]:
    member: Callable[[T, *tuple[int, ...], [int]], T]

    def __init__(self, *args: *tuple[*Ts, T], last: T) -> None: ...
    def __call__(self: First[*tuple[T, *Ts]], second: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Callable[[T], T]: ...


type Second[**P, T: tuple[int, ...], *Ts] = tuple[T, *tuple[int, ...], T] | Callable[Concatenate[*tuple[int, ...], Never, P], T]


def call[**P, T: tuple[int, ...], *Ts](first: type[tuple[T, *tuple[T, *Ts], T]], *args: *tuple[*Ts, T], last: T) -> Second[[int], *Ts, T]: ...


def use[**P, T: tuple[int, ...], *Ts](value: First, other: tuple[int, *Ts]) -> First[T | T]:
    print(call(0, call((value, *other)), print))
    value = (value(**value) | (lambda item=value: value))
    return First(value, call)
