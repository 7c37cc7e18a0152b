from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def probe(given: Mapping[str, object] | str) -> None:
    inspect((given, 0))


def inspect(held: tuple[Mapping[str, object] | str, int]) -> None:
    match held[0]:
        case {}:
            claim1: Mapping[str, object] = held[0]
            claim2: str = held[0]
            assert_never(held[0])
        case {"part": _, "year": part3}:
            claim4: str = part3
            claim5: Mapping[str, object] = held[0]
            claim6: str = held[0]
            assert_never(held[0])
        case _:
            claim7: Mapping[str, object] = held[0]
            claim8: str = held[0]
            assert_never(held[0])


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe(MappingProxyType({"title": 1}))
with suppress(AssertionError):
    probe(Movie(title="a"))
with suppress(AssertionError):
    probe("ab")
