import re
from collections import namedtuple
from collections.abc import Sequence
from contextlib import suppress
from typing import AnyStr, Generic, List, NotRequired, Required, TypedDict
from typing_extensions import ReadOnly


def read_rows(lines: list[str]) -> list[bytes]:
    class Line(namedtuple("Line", ["item", "text"])):
        __slots__ = ()
    rows = [Line(b"a", text=line) for line in lines]
    return [row.item for row in sorted(rows, key=lambda row: row.text)]


read_rows(["a"])

Header = TypedDict("Header", {"content-type": Required[str], "item": ReadOnly[list[str]], "length": NotRequired[int]})


class Signed(Header):
    """A header with a signature."""

    signature: bytes


def strip(signed: Signed) -> Header:
    if "length" in signed:
        del signed["length"]
    signed.setdefault("length", 0)
    return signed


strip({"content-type": "", "item": ["a"], "length": 1, "signature": b""})


def joined(parts: Sequence[AnyStr], separator: AnyStr) -> AnyStr:
    text = separator[:0]
    for part in parts:
        with suppress(ValueError):
            text = text + part.strip()
    return text


class Scanner(Generic[AnyStr]):
    def __init__(self, pattern: AnyStr) -> None:
        self.pattern: re.Pattern[AnyStr] = re.compile(pattern)

    def words(self, text: AnyStr) -> List[AnyStr]:
        return [found.group() for found in self.pattern.finditer(text)]


words: bytes = joined(Scanner[bytes](b"a").words(b"aa"), b"-")
