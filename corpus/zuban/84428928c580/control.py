def f(x: str | object) -> None:
    match x:
        case {}:
            pass
        case {"year": y}:
            z: str = y
