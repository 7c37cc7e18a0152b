def f() -> tuple[str, object, object]:
    x: tuple[str, int, object]
    def g() -> None:
        nonlocal x
        import re as x
    g()
    return x
