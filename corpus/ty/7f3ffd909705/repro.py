from typing import assert_never
def f(x: str) -> None:
    try:
        if not isinstance(x, int):
            return
    finally:
        assert_never(x)
f("a")
