def f(x: str) -> None: ...
def g(y: int, z: object) -> None:
    z = "a"
    [z := None for _ in range(y)]
    f(z)
