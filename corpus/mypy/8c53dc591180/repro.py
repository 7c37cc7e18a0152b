from enum import Enum
from typing import Literal, overload
class A(Enum):
    RED = 1
    BLUE = 2
class B:
    @overload
    def run(self, x: Literal[A.RED], y: object) -> None: ...
    @overload
    def run(self, x: Literal[A.BLUE], y: object) -> None: ...
    def run(self, x: object, y: object) -> None: ...
def f() -> A:
    raise NotImplementedError
B().run(f(), 0)
