from collections.abc import Generator
from contextlib import contextmanager
from typing import Self
class A:
    @contextmanager
    def locked(self) -> Generator[Self]:
        raise NotImplementedError
class B(A): ...
def f(x: A) -> A:
    with x.locked() as y:
        return y
