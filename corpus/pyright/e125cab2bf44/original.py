from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def make() -> list[Dog]:
    return [Dog()]


@dataclass(slots=True)
@dataclass(frozen=True)
class Base:
    limit: list[Dog] = field(default_factory=make)


class Child(Base):
    @abstractmethod
    @property
    def limit(self) -> tuple[int, bool]:
        return (0, True)

    @limit.setter
    def limit(self, given: tuple[int, bool]) -> None:
        print(given)


def change(holder: Base) -> None:
    holder.limit = [Dog()]


with suppress(TypeError, AttributeError, KeyError):
    change(Child())
