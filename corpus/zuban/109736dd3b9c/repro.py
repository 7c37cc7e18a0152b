def f[T: type[None] | int](x: T) -> None:
    match x:
        case type():
            y: type[None] = x
