def f[T: tuple[int]](x: T) -> None:
    match x:
        case []:
            pass
