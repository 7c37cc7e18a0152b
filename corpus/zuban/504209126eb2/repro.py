from dataclasses import dataclass
@dataclass
class A[T]:
    item: T
x: list[A[object]] = [A(b"a")]
