from typing import assert_never
def f[T: (int, str)](x: T) -> None:
    match x:
        case {**y}:
            pass
        case _:
            assert_never(x)


f(0)
