from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](**kwargs: T) -> dict[str, T]:
    return kwargs
value = {"title": "t"}
x: dict[str, A] = f(key=value)
