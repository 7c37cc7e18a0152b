def f() -> None:
    x: int
    def g() -> None:
        nonlocal x
        x = None
    g()
f()
