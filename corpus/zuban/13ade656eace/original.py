from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate


class First[T: (T, str), *Ts, **P]:
    member: T

    def __init__(self, *args: P.args, **kwargs: P.kwargs) -> None: ...
    def __call__(self, *args: *Ts) -> Callable[Concatenate[*Ts, T, P], T]: ...


class Second[T: (T, str), *Ts, **P](tuple[int, *tuple[()]]):
    member: tuple[*tuple[()]] | Second


def call[T: (T, str), *Ts, **P](first: Second, *args: *tuple[*Ts, T], last: T) -> First: ...


def use[T: (T, str), *Ts, **P](value: tuple[*tuple[int, ...], T], other: type[T] | T) -> Callable[[*tuple[int, ...]], T] | T | T:
    print(call(*other, (value, *other)))
    if isinstance(value, (value(value) or value[1:])):
        other = value.member
    return First[P, *Ts, First[*tuple[T, ...]]](other, 0)
