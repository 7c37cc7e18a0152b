def f(x: str) -> None: ...
def g(y: object, z: str | None, w: None) -> None:
    z = "a"
    if y or (z := w):
        f(z)
