def f(x: None) -> object: ...
def g(y: int, z: object) -> None:
    if z:
        if y is not None:
            return
    elif y is not None:
        raise ValueError
    print(f"{f(y)}")
