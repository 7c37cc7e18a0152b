from typing import ClassVar
class Base:
    default: ClassVar[int] = 1
class First(Base):
    pass
class Second(Base):
    pass
def use[T: (First, Second)](item: T) -> list[int]:
    type(item).default = 20
    raise NotImplementedError
