from dataclasses import dataclass
from typing import Self
@dataclass
class A:
    def renamed(self) -> Self:
        return self
def f[T: A](x: T) -> T:
    return x.renamed()
