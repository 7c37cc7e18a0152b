from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def named[T](**items: T) -> dict[str, T]:
    return items


result: dict[str, Movie] | None = named(key={"title": "t"})
