from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](**kwargs: T) -> dict[str, T]:
    return kwargs
x: dict[str, A] = f(key={"title": "t"})
