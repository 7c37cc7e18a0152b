from collections.abc import Iterator
def f() -> tuple[str, object, object]:
    x: tuple[str, int, object] = ("k", 0, 0)
    def g() -> None:
        nonlocal x
        import re as x
    g()
    return x
def moved() -> Iterator[None]:
    f()
    yield


list(moved())
