def f(x: tuple[*tuple[int, ...], int]) -> None:
    y: tuple[*tuple[int, ...], object] = x
