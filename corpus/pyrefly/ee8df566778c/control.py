from typing import TypedDict
class Movie(TypedDict):
    pass
def probe[T: Movie | int](value: Movie | int) -> None:
    match value:
        case {**part3}:
            pass
        case _:
            claim8: int = value
