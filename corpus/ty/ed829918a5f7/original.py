from typing import Generic, List, NamedTuple, NotRequired, Optional, Protocol, Required, TypeVar, TypedDict
from typing_extensions import ReadOnly

Header = TypedDict("Header", {"content-type": Required[str], "item": ReadOnly[tuple[*tuple[int, ...], int]], "length": NotRequired[int]}, total=False)


class Signed(Header):
    """A header with a signature."""

    signature: bytes


def strip(signed: Signed) -> Header:
    if "length" in signed:
        signed["length"] += +signed["length"]
    signed.setdefault("length", 0)
    return signed.copy()


strip({"content-type": "", "item": (0, 0, 1), "length": 1, "signature": b""})

Out = TypeVar("Out", covariant=True)
In = TypeVar("In", contravariant=True)
Both = TypeVar("Both")


class Source(Protocol[Out]):
    def read(self) -> Out: ...


class Sink(Protocol[In]):
    def write(self, item: In) -> None: ...


class Channel(Source[Both], Sink[Both], Protocol[Both]):
    """Both ends."""


class Buffer(Source[Both], Generic[Both]):
    def __init__(self, item: Both) -> None:
        self.items: List[Both] = [item]

    def read(self) -> Both:
        return self.items[-1]

    def write(self, item: Both) -> None:
        self.items.append(item)


def pump(source: Source[Both], sink: Sink[Both]) -> None:
    sink.write(source.read())


pump(Buffer[tuple[*tuple[int, ...], int]]((0, 0, 1)), Buffer[tuple[*tuple[int, ...], int | None]]((0, 0, None)))

Branch = NamedTuple("Branch", [("item", tuple[*tuple[int, ...], int]), ("next", Optional["Branch"]), ("leaf", "Leaf")])
Leaf = NamedTuple("Leaf", [("depth", int)])


def last_item(branch: Branch) -> tuple[*tuple[int, ...], int]:
    while branch.next is not None and branch.leaf.depth:
        branch = branch.next
    return branch.item


last_item(Branch((0, 0, 1), Branch((0, 0, 20), None, Leaf(0)), Leaf(1)))
