from collections.abc import Iterator
class A(type):
    def __iter__(self) -> Iterator[str]:
        raise NotImplementedError
class B(metaclass=A): ...
class C(B): ...
def f(x: B) -> None:
    list(type(x))
