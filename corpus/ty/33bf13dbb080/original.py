from collections.abc import Iterable, Sequence


def probe(first: tuple[bool, *tuple[bool, ...], bool], second: tuple[int]) -> None:
    a: tuple[()] = first
    b: tuple[*tuple[int, *tuple[str, ...]]] = first
    c: tuple[int] | tuple[object, *tuple[int, ...], object] = first
    d: Iterable[object] = first
    e: tuple[bool, bool] = second
    f: tuple[()] = second
    g: tuple[str, object] | tuple[()] = second
    h: Sequence[str] = second
