from abc import abstractmethod
from typing import Protocol, runtime_checkable


@runtime_checkable
class Named(Protocol):
    name: str


class Base(Protocol):
    @abstractmethod
    def size(self) -> int: ...


class Explicit(Base):
    def size(self) -> int:
        return 1


class Lazy(Base):
    pass


Alias = Named

print(issubclass(Explicit, int | Named))
print(Explicit())
