from enum import Enum


class Color(Enum):
    RED = 1
    BLUE = 2


class Tool:
    weight: int = 1


class Base:
    def __init_subclass__(cls, *, item: dict[Color, str], count: int = 0) -> None:
        super().__init_subclass__()


class Child(Base, item={Color.RED: "a"}):
    pass


class Plain(Tool, flag=1):
    pass


print(Plain())
