from __future__ import annotations

from collections.abc import Callable
from typing import Never, Protocol


class First[T: (int, str), *Ts, **P]:
    member: tuple[First[Never], *tuple[T, *Ts]]

    def __init__(self, second: T, *args: *Ts) -> None: ...
    def __call__(self: First[int], *args: *tuple[*Ts, T], last: T) -> type[Callable[P, T]]: ...


class Second[T: (int, str), *Ts, **P](Protocol):
    member: tuple[*tuple[()], T] | Callable[P, T]


def call[T: (int, str), *Ts, **P](first: Callable[P, tuple[T]], *args: *tuple[*Ts, T], last: T) -> tuple[*tuple[()], T]: ...


def use[T: (int, str), *Ts, **P](value: Callable[P, Callable[[T, *tuple[T, ...]], T]], other: type[T | T]) -> T:
    print(call(value.member, *other))
    value.member = super(Second, value())
    return value(lambda *items: items, **other)
