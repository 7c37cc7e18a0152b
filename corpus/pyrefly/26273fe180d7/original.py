import asyncio
from collections.abc import Mapping
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


async def fetch[T](item: T) -> T:
    return item


results: Mapping[str, Movie] = {"key": asyncio.run(fetch({"title": "t"}))}
