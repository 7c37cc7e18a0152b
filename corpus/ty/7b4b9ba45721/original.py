from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final, Literal


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def make() -> Literal[1, 2]:
    return 1


@dataclass(slots=True)
class Base:
    limit: Final[Literal[1, 2]] = field(default_factory=make)


class Child(Base):
    limit: Hammer = Hammer()


def change(holder: Base) -> None:
    holder.limit = 2


with suppress(TypeError, AttributeError, KeyError):
    change(Base())
