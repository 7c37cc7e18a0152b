from dataclasses import dataclass
from typing import Self
@dataclass
class A:
    def pair(self) -> tuple[object, Self]:
        raise NotImplementedError
def f[T: A](x: T) -> T:
    _, y = x.pair()
    return y
