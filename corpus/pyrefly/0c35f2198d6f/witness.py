from typing import NewType, assert_never
A = NewType("A", object)
def f(x: A) -> None:
    if x in {"a"}:
        assert_never(x)


f(A("a"))
