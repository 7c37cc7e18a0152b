from typing import TypedDict, assert_never
class A(TypedDict): ...
def f[T: A](x: A) -> None:
    match x:
        case {}:
            pass
        case _:
            assert_never(x)
