def f(x: tuple[*tuple[int, ...], int]) -> None:
    y: tuple[object, int] = x
