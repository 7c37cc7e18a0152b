from typing import TypeVar


class Failure(Exception):
    def __init__(self, detail: bytes) -> None:
        self.detail = detail


class First(Failure):
    pass


T = TypeVar("T", bound=First)


def use(item: T) -> bytes:
    try:
        raise item
    except type(item) as error:
        return error.detail


use(First(b"a"))
