from collections.abc import Iterable, Mapping
def f(x: dict[str, int]) -> Iterable[int | str]:
    match x:
        case {"key": y, **z}:
            return [y]
        case _:
            return []
