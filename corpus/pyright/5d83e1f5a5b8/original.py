from typing import NamedTuple
def moved() -> None:
    def inner() -> None:
        class A[T](NamedTuple):
            first: T
        class B(A[str]): ...
        first: str = B.first

    inner()


moved()
