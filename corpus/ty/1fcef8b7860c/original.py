from __future__ import annotations

from typing import ClassVar, Optional, Self, TypedDict, Unpack


def accept(item: Optional[int, bytes]) -> None:
    print(item)


def produce(items: list[ClassVar[int]]) -> tuple[...]:
    raise NotImplementedError


class Options(TypedDict):
    name: str


def start(*options: Unpack[Options]) -> None: ...


class Builder:
    def create(self) -> Self[int]:
        raise NotImplementedError
