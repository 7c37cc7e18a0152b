from collections.abc import Iterator
from dataclasses import dataclass
@dataclass(kw_only=True)
class A:
    a: object
@dataclass
class B(A):
    c: object
def moved() -> Iterator[None]:
    @dataclass()
    class C(B):
        a: object = 0
    C(1)
    yield


list(moved())
