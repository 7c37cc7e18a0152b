def f(x: int) -> None: ...
def g(y: object, z: None) -> None:
    for w in [z]:
        if y if (w := 1) else w:
            pass
    while True:
        try:
            break
        finally:
            y or (w := None)
    f(w)
