from collections.abc import Iterator


class Registry(type):
    def __getitem__(cls, key: str) -> bytes:
        return b"a"

    def __iter__(cls) -> Iterator[bytes]:
        yield cls["key"]

    @property
    def default(cls) -> bytes:
        return b"bc"

    def build[S](cls: type[S]) -> S:
        return cls()


class Base(metaclass=Registry):
    content: bytes = b"a"


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[bytes]:
    return list(type(item))


use(First())
