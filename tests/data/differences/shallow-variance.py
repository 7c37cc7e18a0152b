from typing import Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Made(Protocol[T_co]):  # allowed: pyrefly
    item: T_co


class Source(Protocol[T]):  # near miss
    def take(self) -> T: ...
