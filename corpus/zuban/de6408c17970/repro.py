def f(x: int) -> None: ...
def g(y: object, z: None) -> None:
    for w in [z]:
        w = 1
    while True:
        try:
            break
        finally:
            y or (w := None)
    f(w)
