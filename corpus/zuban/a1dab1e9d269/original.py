from collections.abc import Iterable, Sequence


def probe(first: tuple[*tuple[int | str, ...], bool], second: tuple[int]) -> None:
    a: tuple[()] = first
    b: tuple[int, *tuple[int | str, ...]] = first
    c: tuple[()] | tuple[()] = first
    d: Iterable[bool] = first
    e: tuple[str, ...] = second
    f: tuple[int, *tuple[str, ...]] = second
    g: tuple[*tuple[int, ...], int | str, int] | tuple[*tuple[int, ...], int, str] = second
    h: Sequence[str] = second
