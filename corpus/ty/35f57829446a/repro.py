from typing import Protocol, TypedDict
class A: ...
class B[T](TypedDict):
    item: T
class C(Protocol):
    def __call__[T](self, item: T) -> T: ...
def f(item: object) -> None: ...
def g(x: C) -> A:
    return x(B(item=A())["item"])
g(f)
