from enum import Enum
class A(Enum):
    def label(self) -> object: ...
def f[T: type[A]](x: T) -> None:
    [x(2).label()]
