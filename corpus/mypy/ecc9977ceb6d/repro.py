from enum import Enum
from typing import Literal, overload
class A(Enum):
    RED = 1
    BLUE = 2
class B:
    @overload
    def __call__(self, x: Literal[A.RED], y: object) -> None: ...
    @overload
    def __call__(self, x: Literal[A.BLUE], y: object) -> None: ...
    def __call__(self, x: object, y: object) -> None: ...
def f() -> A:
    raise NotImplementedError
B()(f(), True)
