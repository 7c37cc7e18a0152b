from dataclasses import dataclass
@dataclass
class A[T]:
    item: T
x: A[object] = A(0)
