def f(x: object) -> None:
    match x:
        case {"tags": _}:
            pass
