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


def use[T: type[Base]](kind: T) -> list[int]:
    kind.default = 20
    return kind().contents()


use(First)
