from collections.abc import Iterator
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


from typing_extensions import TypeForm


def default[T](form: TypeForm[T], fallback: T) -> T:
    print(form)
    return fallback


def empty[T](form: TypeForm[T]) -> list[T]:
    return []


type Maybe[T] = T | None

checked: Movie = default(Movie, {'title': 't'})


def produce() -> Iterator[TypeForm[object]]:
    yield Movie


print(*produce())
