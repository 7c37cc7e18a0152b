from contextlib import suppress
from dataclasses import dataclass
from typing import SupportsIndex, assert_never


class Label(str):
    pass


@dataclass
class Holder:
    held: SupportsIndex | str

    def inspect(self) -> None:
        if self.held in (-1, b"a"):
            claim1: SupportsIndex = self.held
            claim2: str = self.held
            assert_never(self.held)
        elif self.held:
            claim3: SupportsIndex = self.held
            claim4: str = self.held
            assert_never(self.held)
        else:
            claim5: SupportsIndex = self.held
            claim6: str = self.held
            assert_never(self.held)


def probe(given: SupportsIndex | str) -> None:
    Holder(given).inspect()


with suppress(AssertionError):
    probe(0)
with suppress(AssertionError):
    probe(True)
with suppress(AssertionError):
    probe("")
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe(Label("a"))
