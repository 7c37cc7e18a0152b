def f(x: tuple[*tuple[str, ...], int]) -> None:
    y: tuple[int, *tuple[object, ...]] = x
