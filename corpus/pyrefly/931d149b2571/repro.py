from typing import TypedDict
def f[T](x: tuple[T, int]) -> tuple[int, T]:
    raise NotImplementedError
class A(TypedDict):
    data: object
def g(y: tuple[int, A]) -> None: ...
g(y=f(({"data": b"a"}, 1)))
