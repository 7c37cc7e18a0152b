from collections.abc import Iterator


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Registry(type):
    def __getitem__(cls, key: str) -> Hammer:
        return Hammer()

    def __iter__(cls) -> Iterator[Hammer]:
        yield cls["key"]

    @property
    def default(cls) -> Hammer:
        return Hammer()

    def build[S](cls: type[S]) -> S:
        return cls()


class Base(metaclass=Registry):
    content: Hammer = Hammer()


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[Hammer]:
    return [type(item).build().content]


use(First())
