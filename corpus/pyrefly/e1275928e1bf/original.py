from typing import ClassVar, Self


class Base:
    default: ClassVar[str] = "a"

    @classmethod
    def create(cls) -> Self:
        return cls()

    @staticmethod
    def wrap[S](content: S) -> list[S]:
        return [content]

    def contents(self) -> list[str]:
        return [self.default]


class First(Base):
    pass


def use[T: type[Base]](kind: T) -> list[str]:
    return kind.create().contents()


use(First)
