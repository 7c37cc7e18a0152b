from collections.abc import Iterator


class Registry(type):
    def __getitem__(cls, key: str) -> str:
        return "a"

    def __iter__(cls) -> Iterator[str]:
        yield cls["key"]

    @property
    def default(cls) -> str:
        return "bc"

    def build[S](cls: type[S]) -> S:
        return cls()


class Base(metaclass=Registry):
    content: str = "a"


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[str]:
    registry: Registry = item.__class__
    return [registry.default]


use(First())
