from dataclasses import dataclass
def f[T](x: T) -> T:
    raise NotImplementedError
@dataclass
class A[T]:
    item: T
y: A[list[int]] = f(A(item=[]))
