from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final, NewType

UserId = NewType("UserId", int)


def make() -> UserId:
    return UserId(1)


@dataclass(frozen=True)
class Base:
    limit: Final[UserId] = field(default_factory=make)


@dataclass(kw_only=True)
class Child(Base):
    def limit(self) -> int | None:
        return None


def change(holder: Base) -> None:
    del holder.limit


with suppress(TypeError, AttributeError, KeyError):
    change(Child())
