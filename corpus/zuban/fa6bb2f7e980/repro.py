from collections.abc import Iterable
def f() -> list[Iterable[tuple[int, str]]]:
    return [{(2, "a")} & {True}]
