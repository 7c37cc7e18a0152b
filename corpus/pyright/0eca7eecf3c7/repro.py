from enum import Flag
class A(Flag):
    def label(self) -> object: ...
def f[T: type[A]](x: T) -> None:
    [x(2).label()]
