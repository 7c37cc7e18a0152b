def f(x: tuple[*tuple[str, *tuple[int, ...]]]) -> None:
    y: tuple[*tuple[str, ...], int] = x
