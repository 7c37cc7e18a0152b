from __future__ import annotations

from collections.abc import Callable
from typing import ParamSpec, Required, Self


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def accept(item: Required[str]) -> None:
    print(item)


def produce(items: list[tuple[*tuple[str, ...], *tuple[Hammer, ...]]]) -> (str, Hammer):
    raise NotImplementedError


class Builder:
    def create(self) -> Self[int]:
        raise NotImplementedError


Params = ParamSpec("Params")


def timed(function: Callable[..., None]) -> None:
    def wrapper(*args: Params.args, **kwargs: Params.kwargs) -> None:
        print(args, kwargs)
