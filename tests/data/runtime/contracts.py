"""Values that break an annotation, and look-alikes that do not."""

import asyncio
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import (
    Annotated, Final, Generic, Literal, NamedTuple, Never, NewType, NotRequired, Optional,
    Protocol, TypeAlias, TypedDict, TypeVar, Unpack, assert_type,
)

T = TypeVar("T")
Pair: TypeAlias = tuple[T, T]
type Json = int | str | list[Json] | dict[str, Json]
UserId = NewType("UserId", int)


class Colour(Enum):
    RED = 1
    BLUE = 2
    CRIMSON = 1


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Point(NamedTuple):
    x: int


@dataclass
class Box(Generic[T]):
    item: T
    tags: list[str] = field(default_factory=list)


class Closer(Protocol):
    def close(self) -> None: ...


class File:
    size: int = 0

    def close(self) -> None:
        self.size = "none"  # proved


a1: float = 1
a2: complex = 1.5
a3: int = True
a4: Sequence[float] = [1, True]
a5: Pair[int] = (1, 2)
a6: Json = {"a": [1, {"b": ["c", [[[2]]]]}]}
a7: UserId = UserId(1)
a8: Closer = File()
a9: "Optional[Literal[Colour.CRIMSON]]" = Colour.RED
a10: Iterable[str] = "text"
a11: tuple[int, *tuple[str, ...], int] = (1, 2)
a12: type[float] = int
a13: Final = 3
a14: Mapping[str, object] = {"a": 1}
a15: Callable[[], File] = File
a16: Annotated[int, "unit"] = 1
a17: Iterator[int] = iter([1])

b1: int = 1.0  # proved
b2: Literal[1] = True  # proved
b3: list[int] = [1, "a"]  # proved
b4: Pair[int] = (1, "a")  # proved
b5: Json = [1.5]  # proved
b6: UserId = "a"  # proved
b7: Closer = 1  # proved
b8: "Literal[Colour.BLUE] | None" = Colour.RED  # proved
b9: Movie = {"year": 1}  # proved
b10: tuple[int, *tuple[str, ...], int] = (1,)  # proved
b11: type[str] = int  # proved
b12: Box[int] = Box("a")  # proved
b13: Callable[[], int] = 1  # proved
b14: Iterable[int] = "text"  # proved
b15: dict[str, int] = {"a": None}  # proved

later: int = 1
later = "a"  # proved
first: int
first, _ = "a", 1  # proved
each: int
for each in ["a"]:  # proved
    pass
found: int = 1
print(found := "a")  # proved
rest: list[int]
_, *rest = 1, "a"  # proved
ratio: int = 1
ratio /= 2  # proved

movie: Movie = {"title": "Up"}
movie["year"] = "new"  # proved
numbers: list[int] = []
numbers.append("a")  # proved
Point("a")  # proved
Box(1, tags=[2])  # proved
File().close()
assert_type(a7, str)  # proved


def takes(count: int, *rest: str, **named: Unpack[Movie]) -> None:
    print(count)


takes(1, "a", title="Up")
takes("a", title="Up")  # proved
takes(1, 2, title="Up")  # proved
takes(1, title=2)  # proved


def defaulted(count: int = None) -> None:  # proved
    pass


def gives(text: str) -> int:
    try:
        return text  # proved
    finally:
        print(text)


def runs_off(flag: bool) -> int:  # proved
    if flag:
        return 1


def produces(count: int) -> Generator[int, None, str]:
    yield "a"  # proved
    return 1  # proved


def delegates(words: list[str]) -> Iterator[int]:
    yield from words  # proved


async def waits(count: int) -> int:
    return "a"  # proved


def absurd(value: Never) -> None:
    pass


def narrowed(value: int | str) -> None:
    if not isinstance(value, int):
        absurd(value)  # proved


defaulted()
with suppress(TypeError):
    gives("a") + 1
runs_off(False)
list(produces(1))
list(delegates(["a"]))
pending = produces("a")  # proved
next(pending)
asyncio.run(waits(1))
narrowed("a")


class Base:
    limit: int = 0

    def size(self) -> int:
        return 0

    def feed(self, food: int | str) -> None:
        pass


class Derived(Base):
    limit: str = "none"  # proved

    def size(self) -> str:  # proved
        return "big"

    def feed(self, food: int) -> None:  # proved
        pass


def use(base: Base) -> None:
    base.size()
    base.feed("a")


use(Derived())


def join[S: (str, bytes)](left: S, right: S) -> S:
    return left + right


def forward[**P](action: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
    action(*args, **kwargs)


join("a", "b")
with suppress(TypeError):
    join("a", b"b")  # proved
with suppress(TypeError):
    forward(forward, runs_off, True, "extra")  # proved


def registered(view: memoryview) -> None:
    items: Collection[int] = view


registered(memoryview(b"a"))
nothing: Sequence[int] = ""
spliced: list[*tuple[str]] = ["a"]
