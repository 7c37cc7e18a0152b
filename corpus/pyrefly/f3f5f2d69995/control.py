from typing import Self
class A:
    @classmethod
    def parse(cls) -> Self:
        raise NotImplementedError
class B(A): ...
def f[T: (B, A)](x: T) -> T:
    value = x.__class__
    return value.parse()
