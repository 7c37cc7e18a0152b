from abc import abstractmethod
from typing import Protocol


class Named(Protocol):
    def name(self) -> bytes: ...


class Base(Protocol):
    @abstractmethod
    def size(self) -> int: ...


class Explicit(Base):
    def size(self) -> int:
        return 1


class Lazy(Base):
    pass


Alias = Named

print(issubclass(Explicit, (int, (str, Named))))
print(Explicit())
