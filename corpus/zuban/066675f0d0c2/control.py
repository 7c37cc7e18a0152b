from typing import NewType
class A:
    @classmethod
    def zero(cls) -> None: ...
B = NewType("B", A)
def f(x: A) -> None:
    x.zero()
