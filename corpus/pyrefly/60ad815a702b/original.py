from contextlib import suppress
from typing import Generic, NewType, Protocol, TypeVar


class Couple(tuple[int, str]):
    pass


Made = TypeVar("Made", covariant=True)


class Factory(Protocol[Made]):
    made: Made


First = TypeVar("First")
Second = TypeVar("Second")

with suppress(TypeError, ValueError, AttributeError):
    class Couple[Third](Generic[Third]):
        pass

with suppress(TypeError, ValueError, AttributeError):
    Key = NewType("Key", bytes)

    class SpecialKey(Key): ...
