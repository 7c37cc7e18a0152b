def f(x: tuple[None, *tuple[int, ...]]) -> None:
    match x:
        case [*_, y]:
            z: int = y
