from collections.abc import Callable
def f(x: str) -> object: ...
def g(y: Callable[[], str | tuple[int, object]]) -> None:
    z = y()
    assert len(z) == 2, f(z)
