from collections.abc import Iterable
def f() -> list[Iterable[tuple[int, str]]]:
    value = {(2, "a")} & {True}
    return [value]
