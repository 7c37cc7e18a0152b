from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, NamedTuple, Never


class First[T: (int, str), *Ts, **P]:
    member: tuple[T]

    def __init__(self, *args: *tuple[Never]) -> None: ...
    def __call__(self: First[tuple[T, *tuple[T, ...]]], *args: *tuple[*Ts, T], last: T) -> T | T | Second: ...


class Second[T: (int, str), *Ts, **P](NamedTuple):
    member: Second[T, *Ts, T]


def call[T: (int, str), *Ts, **P](first: Callable[P, T | T], second: Second[T, *Ts], *args: *Ts) -> Callable[P, Callable[Concatenate[*Ts, P], T]]: ...


def use[T: (int, str), *Ts, **P](value: type[tuple[T, *tuple[()], T]], other: Second) -> Callable[P, T] | First:
    print(call(print, **other))
    kept: Callable[..., First | First] = value
    return call(call, use, other)
