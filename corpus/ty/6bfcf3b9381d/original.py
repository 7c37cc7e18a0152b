from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def pack[*Ts](*items: *Ts) -> tuple[*Ts]:
    return items


result: tuple[str, Movie] | None = pack("id", {"title": "t"})
