def f(x: tuple[*tuple[int, ...]]) -> None:
    (x * 2)[1]
