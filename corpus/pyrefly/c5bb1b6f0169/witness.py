from typing import assert_never
def f(**kwargs: int) -> None:
    if kwargs.get("part") is None:
        assert_never(kwargs)


f()
