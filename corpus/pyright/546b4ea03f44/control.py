from enum import Enum
class A(Enum):
    def label(self) -> object: ...
def f[T: type[A]](x: type[A]) -> None:
    [x(2).label()]
