class Base(ValueError):
    detail: bytes = b"a"


class First(Base):
    pass


def use[T: type[Base]](kind: T) -> bytes:
    try:
        raise kind("failed")
    except (kind, Base) as error:
        return error.detail


use(First)
