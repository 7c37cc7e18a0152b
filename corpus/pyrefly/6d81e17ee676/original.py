from typing import Annotated
class A:
    def risk(self) -> None:
        raise ValueError
def f(x: Annotated[int, 0]) -> None: ...
def g(y: Annotated[A, 0], z: Annotated[object, 0]) -> None:
    z = 1
    try:
        y.risk()
    except ValueError:
        print(z := "a", y.risk(), z := 1)
    finally:
        f(z)
g(A(), "a")
