from collections.abc import Iterable, Sequence


def probe(first: tuple[()], second: tuple[*tuple[str, *tuple[int, ...]]]) -> None:
    a: tuple[object, *tuple[str, ...], int] = first
    b: tuple[*tuple[int, ...], int, int] = first
    c: tuple[object, *tuple[int | str, ...]] | tuple[()] = first
    d: Sequence[bool] = first
    e: tuple[int, *tuple[bool, ...], str] = second
    f: tuple[()] = second
    g: tuple[*tuple[str, ...], int] | tuple[()] = second
    h: Iterable[int] = second
