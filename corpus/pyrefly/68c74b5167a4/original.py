from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def named[T](**items: T) -> dict[str, T]:
    return items


class Reply[T](TypedDict):
    data: T


def consume(item: dict[str, Reply[Movie]] | range) -> None:
    print(item)


consume(item=named(key={"data": {"title": "t"}}))
