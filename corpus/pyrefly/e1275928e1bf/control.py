from typing import Self
class A:
    @classmethod
    def create(cls) -> Self:
        raise NotImplementedError
    def contents(self) -> None: ...
def f[T: type[A]](x: type[A]) -> None:
    x.create().contents()
