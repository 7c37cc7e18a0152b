def f(x: int) -> None:
    match (x, 0):
        case ([], _):
            y: int = x
