from typing import Self
class A:
    def renamed(self, x: object) -> Self:
        return self
class B(A): ...
class C(A): ...
def f(y: B) -> B | C:
    return next(map(y.renamed, "ab"))
