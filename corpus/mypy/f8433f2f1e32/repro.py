from typing import assert_never
def f() -> None: ...
def g(x: object | object) -> None:
    if callable(x):
        assert_never(x)
g(f)
