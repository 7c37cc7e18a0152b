from enum import Flag


class Base(Flag):
    def label(self) -> str:
        return str(self.name)


class First(Base):
    ONE = 1
    TWO = 2


def use[T: type[Base]](kind: T) -> list[str]:
    return [kind["ONE"].label(), kind(2).label()]


use(First)
