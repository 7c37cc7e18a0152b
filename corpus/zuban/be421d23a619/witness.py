from typing import assert_never
def f(x: tuple[int, *tuple[str, ...], None]) -> None:
    if not (0 >= len(x)):
        assert_never(x)


f((0, None))
