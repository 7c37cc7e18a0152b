import asyncio
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


async def fetch[T](item: T) -> T:
    return item


def produce() -> dict[str, Movie]:
    return dict.fromkeys("ab", asyncio.run(fetch({"title": "t"})))


produce()
