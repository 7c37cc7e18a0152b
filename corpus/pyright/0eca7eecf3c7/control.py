from enum import Flag
class A(Flag):
    def label(self) -> object: ...
def f[T: type[A]](x: type[A]) -> None:
    [x(2).label()]
