from collections.abc import Sequence


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def last_of[*Ts, T](*items: *tuple[*Ts, T]) -> T:
    return items[-1]


def split(row: tuple[Record[int, Hammer], *tuple[bytes, ...], None]) -> None:
    first: Record[int, Hammer] = row[:1][0]
    middle: tuple[bytes, ...] = row[1:-1]
    head, *rest, tail = row
    others: Sequence[bytes] = rest
    one, two, *more = row
    second: bytes | None = two
    *most, before, last = row
    late: Record[int, Hammer] | bytes = before
    whole: tuple[Record[int, Hammer], *tuple[bytes | None, ...]] = row


split((Record(0, last_of(0, None, Hammer())), None))
split((Record(0, last_of(0, None, Hammer())), b"a", None))
