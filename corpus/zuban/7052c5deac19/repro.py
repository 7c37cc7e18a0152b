from dataclasses import dataclass
@dataclass
class A[T]:
    item: T
def f() -> tuple[A[object], int]:
    return (A(""), 1)
