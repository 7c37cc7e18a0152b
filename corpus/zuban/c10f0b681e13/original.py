from abc import ABC, abstractmethod
from dataclasses import dataclass


@dataclass(kw_only=True, slots=True)
class Slot[T]:
    content: T


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Base(ABC):
    @property
    @abstractmethod
    def size(self) -> int: ...

    def fetch(self) -> Slot[Hammer]:
        return Slot(content=Hammer())


@dataclass
class Partial(Base):
    def fetch(self) -> Slot[Hammer]:
        return super().fetch()


print(Partial())
