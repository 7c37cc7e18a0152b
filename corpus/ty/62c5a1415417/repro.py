from collections.abc import Iterable
def f() -> Iterable[int]:
    yield from [()]
