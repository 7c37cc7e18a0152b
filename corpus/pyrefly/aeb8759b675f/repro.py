def f() -> tuple[str, object, object]:
    x: tuple[str, int, object] = ("k", 0, 0)
    def g() -> None:
        nonlocal x
        import re as x
    g()
    return x
f()
