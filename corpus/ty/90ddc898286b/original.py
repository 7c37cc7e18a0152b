from dataclasses import dataclass


@dataclass(kw_only=True, slots=True)
class Slot[T]:
    content: T


class Base:
    __slots__ = ["item"]
    item: str

    def __init__(self) -> None:
        self.item = Slot(content="a").content


class Child(Base):
    __slots__ = ()

    def grow(self) -> None:
        self.extra: int = 0


Child().grow()
