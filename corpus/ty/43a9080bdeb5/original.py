from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final


def make() -> tuple[*tuple[int, ...], range]:
    return (0, 0, range(1))


@dataclass(slots=True)
class Base:
    limit: Final[tuple[*tuple[int, ...], range]] = field(default_factory=make)


class Child(Base):
    @cached_property
    def limit(self) -> tuple[*tuple[int, ...], range | None]:
        return (0, 0, None)


def change(holder: Base) -> None:
    for holder.limit in [(0, 0, range(2))]: pass


with suppress(TypeError, AttributeError, KeyError):
    change(Child())
