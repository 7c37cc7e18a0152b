from collections.abc import Sequence
from typing import Any, Final, Protocol, TypeVar, overload

Made = TypeVar("Made", contravariant=True)


class Factory(Protocol[Made]):
    made: Made


class Parent:
    limit: int = 1


class Child(Parent):
    def change(self) -> None:
        self.limit: Final = 2


@overload
def parse(text: str) -> bytes: ...
@overload
def parse(text: Sequence[str]) -> str: ...
def parse(text: object) -> Any: ...
