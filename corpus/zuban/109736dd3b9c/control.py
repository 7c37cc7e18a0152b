def f[T: type[None] | int](x: type[None] | int) -> None:
    match x:
        case type():
            y: type[None] = x
