class Failure(Exception):
    def __init__(self, detail: str) -> None:
        self.detail = detail


class First(Failure):
    pass


class Second(Failure):
    pass


def use[T: First | Second](item: T) -> str:
    try:
        raise type(item)(item.detail) from item
    except (item.__class__, Failure) as error:
        return error.detail


use(First("a"))
