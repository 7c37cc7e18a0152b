from abc import abstractmethod
from typing import Protocol, runtime_checkable


@runtime_checkable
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


def main() -> None:
    try:
        print()
    finally:
        print(issubclass(Explicit, Alias))
        print(isinstance(0, Base | None))


main()
