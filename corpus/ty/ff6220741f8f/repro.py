def f() -> None:
    x: str
    def g() -> None:
        nonlocal x
        x = 0
    return
