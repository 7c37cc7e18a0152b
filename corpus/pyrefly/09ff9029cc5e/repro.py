from collections.abc import Iterator
class A(type):
    def __iter__(self) -> Iterator[object]:
        raise NotImplementedError
class B(metaclass=A): ...
def f[T: B](x: T) -> None:
    [*type(x)]
