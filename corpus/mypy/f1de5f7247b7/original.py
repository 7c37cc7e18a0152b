from typing import Generic, NamedTuple, Protocol, TypeVar


class Indexed[T](NamedTuple):
    position: int
    item: T


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


T_co = TypeVar("T_co", covariant=True)
T_contra = TypeVar("T_contra", contravariant=True)
T = TypeVar("T")


class Source(Protocol[T_co]):
    def give(self) -> T_co: ...


class Sink(Generic[T_contra]):
    def take(self, item: T_contra) -> None:
        print(item)


class Child(list[T_co]):
    pass


wide: Sink[Indexed[Animal]] = Sink()
narrow: Sink[Indexed[Dog]] = wide
back: Sink[Indexed[Animal]] = wide
