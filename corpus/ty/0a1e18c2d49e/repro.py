from typing import TypedDict
class A[T](TypedDict):
    item: T
type B[T] = tuple[T, list[B[object]]]
def f[T](x: A[B[T]]) -> T:
    raise NotImplementedError
y: int = f(A(item=(None, [])))
