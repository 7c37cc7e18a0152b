from collections.abc import Iterable, Sequence


def probe(first: tuple[*tuple[int, ...], int], second: tuple[*tuple[str, *tuple[int, ...]]]) -> None:
    a: tuple[object, int] = first
    b: tuple[object, str] = first
    c: tuple[*tuple[str, ...], str] | tuple[()] = first
    d: Iterable[int | str] = first
    e: tuple[int, *tuple[int, ...]] = second
    f: tuple[()] = second
    g: tuple[*tuple[int, ...], str, int] | tuple[object, ...] = second
    h: Sequence[int | str] = second
