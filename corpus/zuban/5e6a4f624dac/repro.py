def f() -> None:
    x: int
    def g() -> None:
        nonlocal x
        *x, _ = 0, 0
    g()
f()
