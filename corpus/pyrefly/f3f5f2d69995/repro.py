from typing import Self
class A:
    @classmethod
    def parse(cls) -> Self:
        raise NotImplementedError
class B(A): ...
def f[T: (B, A)](x: T) -> T:
    return x.__class__.parse()
