from collections.abc import Collection, Iterable
def f[T: Iterable[int] | str](x: Iterable[int] | str) -> None:
    match x:
        case str(_):
            pass
        case Collection():
            y: Iterable[int] = x
