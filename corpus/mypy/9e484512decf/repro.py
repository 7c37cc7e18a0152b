from collections.abc import Callable
def f(x: str) -> object: ...
def g(y: Callable[[], str | tuple[int, object]]) -> None:
    assert len((z := y())) == 2, f(z)
