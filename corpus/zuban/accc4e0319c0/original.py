class Base(Exception):
    detail: int = 1


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> int:
    try:
        raise type(item)("failed")
    except type(item) as error:
        return error.detail


use(First())
