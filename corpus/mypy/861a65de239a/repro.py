from typing import TypedDict
class A(TypedDict):
    b: object
class B:
    def __call__(self, x: object, b: object, y: object) -> None: ...
def f(z: tuple[object], w: A) -> None:
    B()(1, *z, y=1, **w)
