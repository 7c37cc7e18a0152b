from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, Never


class First[T, *Ts, **P]:
    member: type[Second[Never, *Ts]]

    def __init__(self, second: T, *args: *Ts) -> None: ...
    def __call__(self, *args: *Ts) -> tuple[T | T, *Ts, T]: ...


class Second[T, *Ts, **P](tuple[*tuple[T, ...], T]):
    member: Callable[Concatenate[*Ts, T, P], T] | T | T


def call[T, *Ts, **P](first: Callable[Concatenate[Never, *Ts, Never, P], T], second: Callable[[T], T]) -> tuple[Second[T, *tuple[()], T], *Ts, Second]: ...


def use[T, *Ts, **P](value: Callable[[T, *tuple[()], tuple[int]], T], other: T) -> Callable[[*tuple[T, ...]], T]:
    print(call(First, value, First))
    value = replace(First(), member=[value])
    return First(zip, First)
