class A:
    value: int | None
def f(x: A, y: object) -> None:
    if y:
        if not x.value:
            return
    elif not x.value:
        return
    z: tuple[int, object] = (x.value, 0)
