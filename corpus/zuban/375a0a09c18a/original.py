from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


class Agreeable:
    def __eq__(self, other: object) -> bool:
        return True


class Animal:
    legs: int = 4


@dataclass
class Holder:
    held: Agreeable

    def inspect(self) -> None:
        if issubclass(type(self.held), Animal):
            assert_never(self.held)
        elif isinstance(self.held, Hashable):
            assert_never(self.held)
        else:
            assert_never(self.held)


def probe(given: Agreeable) -> None:
    Holder(given).inspect()


with suppress(AssertionError):
    probe(Agreeable())
