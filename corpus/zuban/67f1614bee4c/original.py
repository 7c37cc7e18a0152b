from typing import NewType


class Failure(Exception):
    def __init__(self, detail: str) -> None:
        self.detail = detail


class First(Failure):
    pass


Checked = NewType("Checked", First)


def use(item: Checked) -> str:
    try:
        raise type(item)(item.detail) from item
    except (item.__class__, Failure) as error:
        return error.detail


use(Checked(First("a")))
