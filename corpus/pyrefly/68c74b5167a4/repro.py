from typing import TypedDict
def f[T](**kwargs: T) -> dict[str, T]:
    return kwargs
class A(TypedDict):
    data: object
def g(x: dict[str, A]) -> None: ...
g(x=f(key={"data": 0}))
