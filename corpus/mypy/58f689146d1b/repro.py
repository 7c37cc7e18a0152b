def f(x: int) -> None: ...
def g(y: int, z: object) -> None:
    z = 1
    while True:
        [z := "a" for _ in range(y)]
        break
    f(z)
