from typing import Protocol
class A(Protocol): ...
def f(x: A) -> None:
    isinstance(0, type(x))
