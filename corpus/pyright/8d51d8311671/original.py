from collections.abc import Sequence
from typing import overload


@overload
def either() -> None: ...
@overload
def either[T](item: T) -> T: ...
def either(item: object = None) -> object:
    return item


def split(row: tuple[int, *tuple[str, ...], None]) -> None:
    first: int = row[:1][0]
    middle: tuple[str, ...] = row[1:-1]
    head, *rest, tail = row
    others: Sequence[str] = rest
    one, two, *more = row
    second: str | None = two
    *most, before, last = row
    late: str = before
    whole: tuple[int, *tuple[str | None, ...]] = row


split((either(item=1), None))
split((either(item=1), "a", None))
