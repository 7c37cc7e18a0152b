from dataclasses import dataclass
@dataclass
class A[T]:
    item: T
def f(item: A[object]) -> None: ...
f(item=A(1))
