def f() -> tuple[object]:
    x: tuple[object]
    def g() -> None:
        nonlocal x
        def x() -> None: ...
    g()
    return x
