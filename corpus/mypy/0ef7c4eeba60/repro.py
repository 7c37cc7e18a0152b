from typing import Self, TypedDict
class A(TypedDict):
    b: object
class B:
    def __new__(cls, b: object, x: object) -> Self:
        raise NotImplementedError
def f(y: tuple[object], z: A) -> None:
    B(*y, 0, **z)
