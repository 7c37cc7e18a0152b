from abc import abstractmethod
from collections.abc import Iterator
class A(type):
    @abstractmethod
    def __iter__(self) -> Iterator[str]:
        raise NotImplementedError
class B(metaclass=A): ...
class C(B): ...
def f[T: (B, C)](x: T) -> None:
    list(type(x))
