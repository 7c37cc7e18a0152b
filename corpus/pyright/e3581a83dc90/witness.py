from typing import assert_never
from typing_extensions import TypeIs
def f(x: object, y: object) -> TypeIs[int]:
    return isinstance(x, int)
def g(z: int, w: object) -> None:
    if not f(y=z, x=w):
        assert_never(0)


g(0, None)
