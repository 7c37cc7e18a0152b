from typing import Annotated, NotRequired, TypedDict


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

checked: list[tuple[*tuple[int, ...], int]] = empty(Annotated[tuple[*tuple[int, ...], int], "doc"])


def consume(item: Movie) -> None:
    print(item)


consume(default(Movie, {'title': 't'}))
