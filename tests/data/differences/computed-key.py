from typing import Literal, TypedDict, assert_never


class Song(TypedDict):
    title: str


def read(song: Song, key: str, other: Literal["year"], plain: dict[str, str]) -> None:
    print(song[other])  # near miss
    plain[key] = 1  # near miss


def fail(song: Song, key: str) -> None:
    assert_never(song[key])  # allowed: pyright


fail({"title": ""}, "title")
