from typing import TypedDict
class A(TypedDict): ...
def f[T: A | dict[str, object]](x: T) -> None:
    match x:
        case {}:
            pass
        case _:
            y: dict[str, object] = x
