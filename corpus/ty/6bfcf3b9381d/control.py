from typing import TypedDict
class A(TypedDict):
    title: object
def f[*Ts](*args: *Ts) -> tuple[*Ts]:
    return args
x: tuple[object, A] = f("id", {"title": "t"})
