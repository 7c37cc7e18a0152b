from typing import ClassVar, Self


class Base:
    default: ClassVar[int] = 1

    @classmethod
    def create(cls) -> Self:
        return cls()

    @staticmethod
    def wrap[S](content: S) -> list[S]:
        return [content]

    def contents(self) -> list[int]:
        return [self.default]


class First(Base):
    pass


class Second(Base):
    pass


def use[T: (First, Second)](item: T) -> list[int]:
    type(item).default = 20
    return type(item)().contents()


use(First())
