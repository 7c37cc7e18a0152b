from typing import NewType


class Failure(Exception):
    def __init__(self, detail: int) -> None:
        self.detail = detail


class First(Failure):
    pass


Checked = NewType("Checked", First)


def use(item: Checked) -> int:
    try:
        raise type(item)(item.detail) from item
    except type(item) as error:
        return error.detail


use(Checked(First(1)))
