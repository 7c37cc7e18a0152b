from typing import NotRequired, ReadOnly, TypedDict


class Book(TypedDict):
    owner: ReadOnly[NotRequired[str]]


def release(book: Book) -> None:
    book.pop("owner")  # allowed: pyright


def forget(book: Book) -> None:
    del book["owner"]  # near miss
