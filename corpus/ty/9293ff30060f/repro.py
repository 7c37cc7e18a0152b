from collections.abc import Iterable, Mapping
def f[T: (dict[str, int], Mapping[str, str])](x: T) -> Iterable[int | str]:
    match x:
        case {"key": y, **z}:
            return [y]
        case _:
            return []
