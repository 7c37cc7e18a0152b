from contextlib import suppress
from typing import Protocol


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Reader(Protocol):
    def read(self, first: Hammer, second: int = 1) -> Hammer: ...


class Source:
    def read(self, first: Hammer, renamed: int = 1) -> Hammer:
        return first


def consume(reader: Reader) -> Hammer:
    return reader.read(Hammer())


with suppress(TypeError, AttributeError, KeyError):
    consume(Source())
