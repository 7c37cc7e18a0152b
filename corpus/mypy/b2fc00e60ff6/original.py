from collections.abc import Sequence


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def split(row: tuple[Dog, *tuple[int, ...], None]) -> None:
    first: Dog = (row * 2)[1]
    middle: tuple[int, ...] = row[1:-1]
    head, *rest, tail = row
    others: Sequence[int] = rest
    one, two, *more = row
    second: int | None = two
    *most, before, last = row
    late: Dog | int = before
    whole: tuple[Dog, *tuple[int | None, ...]] = row


def main(flag: int | None) -> None:
    if flag is not None:
        split((Dog(), None))
        split((Dog(), 1, None))


main(0)
