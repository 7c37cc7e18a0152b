def f(x: dict[int, int]) -> None:
    match x:
        case {"title": _}:
            pass
