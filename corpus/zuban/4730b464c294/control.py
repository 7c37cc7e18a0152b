from typing import TypedDict
class A(TypedDict): ...
def f[T: A | dict[str, object]](x: A | dict[str, object]) -> None:
    match x:
        case {}:
            pass
        case _:
            y: dict[str, object] = x
