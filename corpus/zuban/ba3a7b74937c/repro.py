from collections.abc import Sequence
def f(x: Sequence[int] | list[str]) -> None:
    match x:
        case [y]:
            z: int = y
