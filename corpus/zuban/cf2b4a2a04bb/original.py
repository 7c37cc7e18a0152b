from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal


def make() -> Literal[1, 2]:
    return 1


@dataclass(frozen=True)
class Base:
    limit: Literal[1, 2] = field(default_factory=make)


class Child(Base):
    def __init__(self) -> None:
        self.limit = 2


def change(holder: Base) -> None:
    holder.limit, _ = 2, 0


with suppress(TypeError, AttributeError, KeyError):
    change(Child())
