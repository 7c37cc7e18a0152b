def f(x: object | str) -> None:
    match x:
        case {}:
            pass
        case {"year": y}:
            z: str = y
