from __future__ import annotations

from collections.abc import Callable
from typing import Protocol


class First[T, *Ts, **P]:
    member: Second[T]

    def __init__(self, second: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> None: ...
    def __call__(self, second: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...


class Second[T, *Ts, **P](Protocol):
    member: type[tuple[..., *tuple[int, ...]]]


def call[T, *Ts, **P](first: Callable[[*tuple[int, ...], int], T], second: First, *args: *Ts) -> type[First]: ...


def use[T, *Ts, **P](value: First, other: tuple[P, *Ts] | T | T) -> First[T, *tuple[()], P]:
    print(call(First, zip, other))
    while value:
        value = First
    return First(use, call)
