from abc import abstractmethod
from typing import Protocol, runtime_checkable


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@runtime_checkable
class Named(Protocol):
    def name(self) -> Dog: ...


class Base(Protocol):
    @abstractmethod
    def size(self) -> int: ...


class Explicit(Base):
    def size(self) -> int:
        return 1


class Lazy(Base):
    pass


Alias = Named

match [0]:
    case [_, *_]:
        print(issubclass(Explicit, (int, (str, Named))))
        print(isinstance(0, Base | None))
