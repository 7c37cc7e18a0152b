def f[T: dict[str, int]](x: T) -> None:
    match (x, 0):
        case ({}, _):
            y: dict[str, int] = x
