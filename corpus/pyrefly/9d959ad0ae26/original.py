import asyncio
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def same[T](item: T) -> T:
    return item


async def fetch[T](item: T) -> T:
    return item


results: dict[str, Movie] = {"key": same(asyncio.run(fetch({"title": "t"})))}
