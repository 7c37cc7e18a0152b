from dataclasses import dataclass
from collections.abc import Iterator
class A:
    def __get__(self, x: object, y: object) -> int | None: ...
    def __set__(self, x: object, z: object) -> None: ...
def f() -> Iterator[None]:
    @dataclass(frozen=True)
    class B:
        port: A = A()
    w = B()
    w.port = "8080"
    if w.port:
        w.port.bit_length()
    yield
