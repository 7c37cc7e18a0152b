from typing import TypedDict


def swap[T, U](pair: tuple[T, U]) -> tuple[U, T]:
    return pair[1], pair[0]


class Reply[T](TypedDict):
    data: T


def consume(item: tuple[int, Reply[bytes]] | range) -> None:
    print(item)


consume(item=swap(({"data": b"a"}, 1)))
