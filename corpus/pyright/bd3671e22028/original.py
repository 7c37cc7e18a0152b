from collections.abc import Sequence
from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Page[T](TypedDict):
    items: ReadOnly[Sequence[T]]
    next: ReadOnly[NotRequired["Page[T] | None"]]


def flatten[T](page: Page[T]) -> list[T]:
    following = page.get("next")
    return [*page["items"], *(flatten(following) if following else [])]


checked: Page[int] = Page[bool](items=[True])


def produce() -> list[Dog] | None:
    return flatten({"items": [], "next": {"items": (Dog(),)}})


produce()
