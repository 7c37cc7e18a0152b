from typing import TypedDict
class A(TypedDict): ...
def f[T: (A, int)](x: T) -> None:
    if x.get("kind"):
        pass
