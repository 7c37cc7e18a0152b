from typing import assert_never
def f[T](x: T) -> None:
    match x:
        case {"year": _}:
            assert_never(x)
f({"year": "a"})
